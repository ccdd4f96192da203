{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "landed.metadata" . | fromYaml | merge (pick (deepCopy .Values.serviceMonitor) "labels") | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "landed.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /q/metrics
      scheme: {{ include "landed.scheme" . }}
      interval: {{ .Values.serviceMonitor.interval }}
      {{- with .Values.serviceMonitor.tlsConfig }}
      tlsConfig: {{ toJson . }}
      {{- end }}
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "landed.metadata" . | fromYaml | merge (pick (deepCopy .Values.prometheusRule) "labels") | toYaml | nindent 2 }}
spec:
  {{- .Files.Get "monitoring/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- $own := dict "name" (printf "%s-dashboard" (include "landed.name" .)) "labels" (deepCopy .Values.dashboard.labels) }}
  {{- include "landed.metadata" . | fromYaml | merge $own | toYaml | nindent 2 }}
data:
  landed.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
