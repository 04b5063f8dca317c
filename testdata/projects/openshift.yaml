name: shop
deploymentConfigs:
  - replicas: 2
    containers:
      - image: example/shop:1.10
services:
  - portMappings: ["80:8080"]
routes:
  - host: shop.example.com
    tls: {termination: edge}
