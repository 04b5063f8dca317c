//! Client certificates of X.509 version 1, which `openssl x509 -req` makes, and which Helm and the API server accept.
//!
//! rustls parses our own certificate only to compare it with the key, and refuses that version. It leaves the comparison
//! to the server if the key does not tell its public half. How the server is verified does not change.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, KeyProvider, ring};
use rustls::pki_types::PrivateKeyDer;
use rustls::sign::{Signer, SigningKey};
use rustls::{SignatureAlgorithm, SignatureScheme};

/// Makes every client of this process load its key in that way.
#[allow(deprecated, reason = "kube uses this provider anyway; the other needs a far longer C build")]
pub fn accept_version_1() {
    // It fails only if it has been done already.
    CryptoProvider { key_provider: &Keys, ..ring::default_provider() }.install_default().ok();
}

#[derive(Debug)]
struct Keys;

#[derive(Debug)]
struct PrivateHalf(Arc<dyn SigningKey>);

impl KeyProvider for Keys {
    fn load_private_key(&self, key: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, rustls::Error> {
        Ok(Arc::new(PrivateHalf(ring::sign::any_supported_type(&key)?)))
    }
}

impl SigningKey for PrivateHalf {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        self.0.choose_scheme(offered)
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        self.0.algorithm()
    }
}
