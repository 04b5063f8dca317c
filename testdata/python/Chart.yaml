apiVersion: v2
name: python
version: 1.0.0
