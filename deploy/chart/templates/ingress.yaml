{{- if .Values.ingress.enabled }}
{{- $host := required "Set ingress.host to the name at which the status page is served." .Values.ingress.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "landed.metadata" . | nindent 2 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- /* Not the metrics and probes, which need no token. */}}
          {{- range $path, $type := dict "/" "Exact" "/why" "Exact" "/subscriber" "Exact" "/assets" "Prefix" "/api" "Prefix" "/q/openapi" "Exact" }}
          - path: {{ $path }}
            pathType: {{ $type }}
            backend:
              service:
                name: {{ include "landed.name" $ }}
                port: {name: http}
          {{- end }}
{{- end }}
