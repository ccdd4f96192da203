{{- /* For a single replica, a budget could only block the draining of its node. */}}
{{- if gt (int .Values.replicas) 1 }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "landed.metadata" . | nindent 2 }}
spec:
  minAvailable: 1
  selector:
    matchLabels:
      {{- include "landed.selector" . | nindent 6 }}
{{- end }}
