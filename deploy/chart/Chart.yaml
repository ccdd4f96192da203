apiVersion: v2
name: landed
description: Starts jobs when Snowflake dynamic tables have refreshed, and follows them to their end.
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.25.0-0"
