{{/* Values that cannot work. helm lint prints a `fail` and goes on, so nothing here may rely on an earlier one. */}}
{{- define "landed.refusals" -}}
{{- $config := .Values.config }}
{{- if not $config.snowflake }}
  {{- fail "Set config to your landed.yaml. The chart's examples folder has values to start from." }}
{{- else if not (dig "http" "tokens" "" $config) }}
  {{- fail "Set config.http.tokens. Without a token, anyone who can reach the pod could pause triggers." }}
{{- end }}
{{- if include "landed.sqlite" . }}
  {{- if gt (int .Values.replicas) 1 }}
    {{- fail "Several replicas cannot share SQLite. Set config.store.url to jdbc:postgresql://HOST/DATABASE, or replicas to 1." }}
  {{- end }}
{{- else if not (hasPrefix "jdbc:postgresql:" $config.store.url) }}
  {{- fail "config.store.url must start with jdbc:postgresql:, even if a ${...} follows. Leave it out for SQLite on the chart's volume." }}
{{- end }}
{{- if hasKey .Values.files "landed.yaml" }}
  {{- fail "files cannot have a landed.yaml, since config becomes that file." }}
{{- end }}
{{- if gt (add (len (toYaml $config)) (len (join "" (values .Values.files)))) 1000000 }}
  {{- fail "config and files are too large for a Secret, which holds 1 MiB. Use each patterns, or include files from extraVolumes." }}
{{- end }}
{{- range .Values.secrets }}
  {{- if eq (toString .name) (print (include "landed.name" $) "-config") }}
    {{- fail (printf "The chart keeps config in a Secret named %s. Give yours another name." .name) }}
  {{- end }}
{{- end }}
{{- include "landed.refuseJobsWithoutRights" . }}
{{- end }}

{{- define "landed.refuseJobsWithoutRights" -}}
{{- $granted := (.Values.kubernetesJobs).namespaces | default dict }}
{{- if and $granted (.Values.kubernetesJobs).createRoles (eq (include "landed.serviceAccount" .) "default") }}
  {{- fail "kubernetesJobs would let every pod of the default service account start Jobs. Set serviceAccount.name or serviceAccount.create." }}
{{- end }}
{{- range $name, $job := .Values.config.jobs }}
  {{- $target := dig "kubernetes" dict $job }}
  {{- $namespace := toString (get $target "namespace") }}
  {{- $cronJob := toString (get $target "cron-job") }}
  {{- if and $namespace $cronJob (not (hasKey $target "token-file")) (not (contains "${" (print $namespace $cronJob))) }}
    {{- $cronJobs := get $granted $namespace }}
    {{- if or (not (hasKey $granted $namespace)) (and $cronJobs (not (has $cronJob $cronJobs))) }}
      {{- fail (printf "The job %s needs rights in Kubernetes. Add %s to the list kubernetesJobs.namespaces.%s." $name $cronJob $namespace) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
