# From a list of objects, a line for each file in the Deployment's projected volumes: its path, and its base64.
.items as $objects
| ($objects[] | select(.kind == "Deployment").spec.template.spec) as $pod
| $pod.containers[0].volumeMounts[] as $mount
| $pod.volumes[] | select(.name == $mount.name).projected.sources[]?
| (if .secret then "Secret" else "ConfigMap" end) as $kind
| (.secret // .configMap) as $source
| (first($objects[] | select(.kind == $kind and .metadata.name == $source.name).data)
  // if $source.optional then {} else error("the pod would wait for the \($kind) \($source.name)") end) as $data
| ($source.items // [$data | keys[] | {key: ., path: .}])[]
| "\($mount.mountPath)/\(.path) \($data[.key] // error("\($source.name) has no \(.key)") | if $kind == "Secret" then . else @base64 end)"
