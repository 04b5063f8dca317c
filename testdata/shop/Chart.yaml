apiVersion: v2
name: shop
version: 1.0.0
description: A frontend, an API that it calls by name, and a worker
