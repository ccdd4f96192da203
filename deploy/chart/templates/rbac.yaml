{{- /* The brackets allow for `helm upgrade --reuse-values` from a chart that had no kubernetesJobs. */}}
{{- if (.Values.kubernetesJobs).createRoles }}
{{- range $namespace, $cronJobs := (.Values.kubernetesJobs).namespaces }}
{{- /* Releases of one name in two namespaces may both start Jobs in a third. */}}
{{- $name := printf "%s.%s" (include "landed.name" $) $.Release.Namespace }}
{{- $metadata := include "landed.metadata" $ | fromYaml | merge (dict "name" $name "namespace" $namespace) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get]
    {{- with $cronJobs }}
    resourceNames: {{ toJson . }}
    {{- end }}
  # A cancel is a patch of the Job's deadline, so nothing is ever deleted.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, get, list, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ quote $name }}}
subjects:
  - kind: ServiceAccount
    name: {{ include "landed.serviceAccount" $ | quote }}
    namespace: {{ $.Release.Namespace | quote }}
{{- end }}
{{- end }}
