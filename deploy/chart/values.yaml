# examples/ has a whole set of values for each kind of store.

# Required. Build the image from deploy/Dockerfile, and push it to a registry of yours.
image:
  repository: ""
  tag: ""                    # default: the chart's appVersion
  digest: ""                 # wins over the tag
  pullPolicy: IfNotPresent
imagePullSecrets: []

# More than one needs PostgreSQL. One leads, and the others stand by.
replicas: 1

# Required. This becomes landed.yaml, in a Secret. docs/keys.md describes it. The chart sets http.host.
# Without store.url, the store is SQLite on the volume below.
config: {}

# Further files beside landed.yaml, by a name without folders, for its `include`. With config, at most 1 MB.
files: {}

# Existing Secrets. Each key becomes a file beside landed.yaml, for `private-key-file: KEY` or `${file:KEY}`.
#   - name: landed
#   - name: database
#     items: [{key: password, path: store-password}]
secrets: []

# A folder for each team, whose *.yaml files are included with the team's prefix.
#   growth:
#     prefix: growth-                  # default: the name and a hyphen
#     files: {churn.yaml: "..."}       # as above
#     configMaps: [{name: growth}]     # existing ones, which the team can own
#     secrets: [{name: growth}]        # as above
teams: {}

# Rights for `kubernetes` jobs. The pod gets its service account's token only if a namespace is listed.
kubernetesJobs:
  namespaces: {}             # each with the CronJobs that may be copied, or [] for all: {ml: [churn-score]}
  createRoles: true          # false if you bind the rights yourself

# For `${NAME}` in the configuration, and for LANDED_JAVA_OPTS.
env: []
envFrom: []

jsonLogs: false

# The volume of the SQLite store. It outlives `helm uninstall`. `landed doctor` forecasts the size that it needs.
persistence:
  existingClaim: ""
  storageClass: ""           # default: the cluster's
  size: 5Gi                  # config.store.max-size defaults to 80% of it, unless there is an existingClaim

# The heap is at most 512 MB, unless LANDED_JAVA_OPTS has an -Xmx.
resources:
  requests: {cpu: 100m, memory: 512Mi}
  limits: {memory: 1Gi}

service:
  type: ClusterIP
  port: 8080
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: false
  from:                      # who may reach the port; add Prometheus and the ingress controller
    - podSelector: {}
  egress: []                 # if there are rules, only they and DNS are allowed

# These two need the Prometheus Operator.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
  tlsConfig: {}              # with config.http.tls
prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap for Grafana's dashboard sidecar.
dashboard:
  enabled: false
  labels: {grafana_dashboard: "1"}

# For workload identity, and for kubernetesJobs.
serviceAccount:
  create: true
  name: ""
  annotations: {}

# Where the platform assigns ids, as OpenShift does, set the three to null.
podSecurityContext:
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}

podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}                 # default: replicas prefer different nodes
extraVolumes: []
extraVolumeMounts: []
