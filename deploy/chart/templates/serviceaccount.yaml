{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- $metadata := include "landed.metadata" . | fromYaml }}
  {{- merge (pick .Values.serviceAccount "name" "annotations") $metadata | toYaml | nindent 2 }}
{{- end }}
