{{- /* Secrets, since a password can be in any URL, header or property. Their names leave the release's own to the user's. */}}
{{- $name := include "landed.name" . }}
{{- $secrets := dict (print $name "-config") (dict "landed.yaml" (include "landed.config" . | printf "%s\n") | merge (deepCopy .Values.files)) }}
{{- range $team, $values := .Values.teams }}
  {{- with $values.files }}{{ $_ := set $secrets (printf "%s-team-%s" $name $team) . }}{{ end }}
{{- end }}
{{- range $secret, $files := $secrets }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "landed.metadata" $ | fromYaml | merge (dict "name" $secret) | toYaml | nindent 2 }}
data:
  {{- range $file, $text := $files }}
  {{ quote $file }}: {{ toString $text | b64enc | quote }}
  {{- end }}
{{- end }}
