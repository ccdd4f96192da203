{{- $sqlite := include "landed.sqlite" . }}
{{- $scheme := include "landed.scheme" . | upper -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "landed.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    {{- if $sqlite }}
    # The old pod holds the volume and the store's lock until it ends.
    type: Recreate
    {{- else }}
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
    {{- end }}
  selector:
    matchLabels:
      {{- include "landed.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "landed.selector" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        # Triggers, subscribers and jobs reload in place. Any other setting needs new pods.
        checksum/settings: {{ omit (include "landed.config" . | fromYaml) "triggers" "subscribers" "jobs" "include" | toJson | sha256sum | quote }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ include "landed.serviceAccount" . }}
      automountServiceAccountToken: {{ not (empty (.Values.kubernetesJobs).namespaces) }}
      # They would add variables such as LANDED_PORT and KAFKA_PORT, which a ${...} might read by mistake.
      enableServiceLinks: false
      securityContext:
        {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- range $key := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $key }}{{ dict $key . | toYaml | nindent 6 }}{{ end }}
      {{- end }}
      {{- if not (or $sqlite .Values.affinity) }}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    {{- include "landed.selector" . | nindent 20 }}
      {{- end }}
      containers:
        - name: landed
          image: {{ include "landed.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [run{{ if .Values.jsonLogs }}, --json{{ end }}]
          {{- range $key := list "env" "envFrom" "resources" }}
          {{- with get $.Values $key }}{{ dict $key . | toYaml | nindent 10 }}{{ end }}
          {{- end }}
          ports:
            - {name: http, containerPort: {{ include "landed.port" . }}}
          # The daemon waits up to two minutes for its database before it listens.
          startupProbe:
            httpGet: {path: /q/health/ready, port: http, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http, scheme: {{ $scheme }}}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /q/health/live, port: http, scheme: {{ $scheme }}}
            timeoutSeconds: 5
            failureThreshold: 6
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/landed, readOnly: true}
            {{- range $team, $_ := .Values.teams }}
            - {name: team-{{ $team }}, mountPath: /etc/landed-teams/{{ $team }}, readOnly: true}
            {{- end }}
            - {name: tmp, mountPath: /tmp}
            {{- if $sqlite }}
            - {name: store, mountPath: /var/lib/landed}
            {{- end }}
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        # One volume, so that the configuration and the secrets it names change in one step.
        - name: config
          projected:
            sources:
              - secret: {name: {{ include "landed.name" . }}-config}
              {{- range .Values.secrets }}
              - secret: {{ toJson . }}
              {{- end }}
        {{- range $team, $values := .Values.teams }}
        {{- /* A team that lacks a secret, or all of its files, is frozen, so neither need hold up the pod. With only some
        of its files, it would lose the names in the others. */}}
        {{- $configMaps := $values.configMaps | default list }}
        {{- $optional := dict "secret" true "configMap" (and (not $values.files) (eq (len $configMaps) 1)) }}
        - name: team-{{ $team }}
          projected:
            sources:
              {{- if $values.files }}
              - secret: {name: {{ include "landed.name" $ }}-team-{{ $team }}}
              {{- end }}
              {{- range $kind, $sources := dict "configMap" $values.configMaps "secret" $values.secrets }}
              {{- range $sources }}
              - {{ $kind }}: {{ mergeOverwrite (dict "optional" (get $optional $kind)) . | toJson }}
              {{- end }}
              {{- end }}
        {{- end }}
        - name: tmp
          emptyDir: {}
        {{- if $sqlite }}
        - name: store
          persistentVolumeClaim:
            claimName: {{ .Values.persistence.existingClaim | default (include "landed.name" .) }}
        {{- end }}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
