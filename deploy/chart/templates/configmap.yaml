apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "landed.metadata" . | nindent 2 }}
data:
  {{- dict "landed.yaml" (include "landed.config" . | printf "%s\n") | merge (deepCopy .Values.files) | toYaml | nindent 2 }}
