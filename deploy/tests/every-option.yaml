# Over the PostgreSQL example, so that the chart's optional parts are rendered.
image: {repository: example.com/landed, tag: edge}
imagePullSecrets: [{name: pull}]
config:
  include: [team-*.yaml]
  http: {port: 9090}
  triggers:
    large:
      # Helm holds numbers as floats, and must not write this one with an exponent.
      tables: [{name: '"My DB".marts."Orders"', min-rows: 25000000}]
files:
  team-growth.yaml: |
    triggers:
      churn: {tables: [ml.features.customer_daily]}
env: [{name: LANDED_JAVA_OPTS, value: -Xmx768m}]
envFrom: [{secretRef: {name: webhooks}}]
jsonLogs: true
service: {annotations: {example.com/team: data}}
ingress: {enabled: true, className: nginx, host: landed.example.com, tlsSecret: landed-tls}
networkPolicy:
  enabled: true
  egress: [{ports: [{port: 443}, {port: 5432}, {port: 9092}]}]
serviceMonitor: {enabled: true, labels: {release: prometheus}}
prometheusRule: {enabled: true, labels: {release: prometheus}}
dashboard: {enabled: true}
serviceAccount: {annotations: {example.com/role: landed}}
podSecurityContext: {runAsUser: null, runAsGroup: null, fsGroup: null}
podAnnotations: {example.com/team: data}
podLabels: {team: data}
nodeSelector: {kubernetes.io/os: linux}
tolerations: [{key: spot, operator: Exists}]
extraVolumes: [{name: plugins, persistentVolumeClaim: {claimName: plugins}}]
extraVolumeMounts: [{name: plugins, mountPath: /opt/landed/plugins, readOnly: true}]
kubernetesJobs: {namespaces: {ml: [churn-score]}}
