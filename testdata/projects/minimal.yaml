name: shop
deployments:
  - containers:
      - image: example/shop:1.10
services:
  - portMappings: ["80:8080"]
