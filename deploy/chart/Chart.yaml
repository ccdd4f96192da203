apiVersion: v2
name: landed
description: Tells downstream jobs that a Snowflake dynamic table's refresh has landed.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
