apiVersion: v2
name: web
description: A small app for stackstamp's tests and walk-through
version: 0.1.0
