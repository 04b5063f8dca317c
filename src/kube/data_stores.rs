//! Databases, caches and queues. Two of one hold different data, so their clients must never be divided between them.

use super::Object;
use super::service::is_for_metrics;
use crate::yaml::{Node, Path};

/// One product.
struct DataStore {
    name: &'static str,
    /// The last parts of its images' repositories.
    images: &'static [&'static str],
    /// The ports that hardly anything else listens on.
    ports: &'static [u32],
}

const fn store(name: &'static str, images: &'static [&'static str], ports: &'static [u32]) -> DataStore {
    DataStore { name, images, ports }
}

#[rustfmt::skip]
const DATA_STORES: &[DataStore] = &[
    store("PostgreSQL", &["postgres", "postgresql", "postgresql-repmgr", "postgis", "pgvector", "timescaledb", "timescaledb-ha"], &[5432]),
    store("MySQL", &["mysql", "mysql-server", "percona", "percona-server"], &[3306]),
    store("MariaDB", &["mariadb", "mariadb-galera"], &[]),
    store("SQL Server", &["mssql", "mssql-server", "azure-sql-edge"], &[1433]),
    store("Oracle Database", &["oracle-xe", "oracle-free"], &[1521]),
    store("CockroachDB", &["cockroach"], &[26257]),
    store("MongoDB", &["mongo", "mongodb", "mongodb-community-server", "percona-server-mongodb"], &[27017]),
    store("Cassandra", &["cassandra", "scylla"], &[9042]),
    store("CouchDB", &["couchdb"], &[5984]),
    store("ArangoDB", &["arangodb"], &[8529]),
    store("RethinkDB", &["rethinkdb"], &[28015]),
    store("Hazelcast", &["hazelcast"], &[]),
    store("Neo4j", &["neo4j"], &[7687]),
    store("ClickHouse", &["clickhouse", "clickhouse-server"], &[8123]),
    store("InfluxDB", &["influxdb", "influxdb3"], &[8086]),
    store("Elasticsearch", &["elasticsearch", "opensearch"], &[9300]),
    store("Solr", &["solr"], &[8983]),
    store("search index", &["meilisearch", "typesense", "qdrant", "weaviate", "milvus", "chroma"], &[7700, 8108, 6333, 19530]),
    store("MinIO", &["minio"], &[]),
    store("etcd", &["etcd"], &[2379]),
    store("ZooKeeper", &["zookeeper", "cp-zookeeper"], &[2181]),
    store("Redis", &["redis", "redis-cluster", "redis-stack", "redis-stack-server", "keydb", "dragonfly"], &[6379, 26379]),
    store("Valkey", &["valkey", "valkey-cluster"], &[]),
    store("Memcached", &["memcached"], &[11211]),
    store("RabbitMQ", &["rabbitmq"], &[5672]),
    store("Kafka", &["kafka", "kafka-native", "cp-kafka", "cp-server", "redpanda"], &[9092]),
    store("Pulsar", &["pulsar", "pulsar-all"], &[6650]),
    store("NSQ", &["nsq"], &[4150]),
    store("NATS", &["nats", "nats-streaming"], &[4222]),
    store("ActiveMQ", &["activemq", "activemq-classic", "activemq-artemis"], &[61616]),
    store("MQTT broker", &["eclipse-mosquitto", "emqx", "vernemq", "hivemq-ce"], &[1883]),
    store("Beanstalkd", &["beanstalkd"], &[11300]),
];

/// Parts of the names of images that listen on a data store's port, and only pass its connections on.
const PROXIES: [&str; 9] = ["proxy", "pgbouncer", "pgpool", "pgcat", "router", "envoy", "nginx", "traefik", "kong"];

/// The product that `workload` runs, if it is a data store. Only its first container counts: the others are sidecars.
pub fn product(workload: &Object) -> Option<&'static str> {
    let container = workload.templates().next()?.1.items_at("spec.containers").first()?;
    let reference = container.text_at("image").unwrap_or_default();
    let image = reference.rsplit('/').next()?.split([':', '@']).next()?;
    // Applications like to serve their metrics near Prometheus' own port, and so on Kafka's.
    let own = container.items_at("ports").iter().filter(|port| !port.text_at("name").is_some_and(is_for_metrics));
    let ports: Vec<u32> = own.filter_map(|port| port.number_at("containerPort")).collect();
    let is_proxy = PROXIES.iter().any(|proxy| image.contains(proxy));
    let by_port = || DATA_STORES.iter().find(|store| !is_proxy && store.ports.iter().any(|port| ports.contains(port)));
    DATA_STORES.iter().find(|store| store.images.contains(&image)).or_else(by_port).map(|store| store.name)
}

/// Whether `workload` is a data store, or keeps something on a volume claim.
pub fn holds_data(workload: &Object) -> bool {
    let claims = Path::of("spec.volumes[].persistentVolumeClaim");
    let mounts_claim = |template: &Node| template.find(&claims).iter().any(|(_, claim)| claim.is_mapping());
    product(workload).is_some()
        || workload.is("StatefulSet")
        || workload.templates().any(|(_, template)| mounts_claim(template) && !workload.is("CronJob"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn data_stores_are_known_by_image_or_by_port() {
        for (image, port, expected) in [
            ("postgres:18", 80, Some("PostgreSQL")),
            ("registry.test:5000/bitnami/redis@sha256:0", 80, Some("Redis")),
            ("example/our-database:1", 3306, Some("MySQL")),
            ("example/shop:2-kafka", 9092, Some("Kafka")),
            ("example/redis-exporter:1", 9121, None),
            ("example/pgbouncer:1", 5432, None),
            ("redis/web:1", 80, None),
        ] {
            let containers = json!([{"image": image, "ports": [{"containerPort": port}]}, {"image": "redis"}]);
            let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": containers}});
            assert_eq!(product(&Object::from_json(&pod).unwrap()), expected, "{image}");
        }
    }
}
