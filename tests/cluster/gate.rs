//! A way to the API server that fails when a file says so: `away` for as long as it exists, and `error` once.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::{fs, thread};

use crate::app::App;

pub struct Gate {
    /// Helm's flag for it.
    pub flag: String,
    proxy: Child,
}

impl Gate {
    pub fn new(app: &App) -> Self {
        let mut command = app.dir.command("kubectl");
        let mut proxy =
            command.args(["proxy", "--port=0"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let greeting = BufReader::new(proxy.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (upstream, folder) = (greeting.rsplit(' ').next().unwrap().to_owned(), app.dir.path(""));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let flag = format!("--kube-apiserver=http://{}", listener.local_addr().unwrap());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (server, folder): (_, PathBuf) = (TcpStream::connect(&upstream), folder.clone());
                thread::spawn(move || pass_on(client, server?, &folder));
            }
        });
        Self { flag, proxy }
    }
}

fn pass_on(mut client: TcpStream, mut server: TcpStream, folder: &Path) -> io::Result<()> {
    let (mut from, mut to) = (server.try_clone()?, client.try_clone()?);
    thread::spawn(move || io::copy(&mut from, &mut to).and_then(|_| to.shutdown(Shutdown::Both)));
    let mut buffer = vec![0; 1 << 16];
    loop {
        let count = client.read(&mut buffer)?;
        if buffer[..count].starts_with(b"GET ") && fs::remove_file(folder.join("error")).is_ok() {
            client.write_all(b"HTTP/1.1 500 Internal Server Error\r\nContent-Length: 0\r\n\r\n")?;
        } else if count == 0 || folder.join("away").exists() {
            return client.shutdown(Shutdown::Both).and(server.shutdown(Shutdown::Both));
        } else {
            server.write_all(&buffer[..count])?;
        }
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.proxy.kill().and_then(|()| self.proxy.wait()).unwrap();
    }
}
