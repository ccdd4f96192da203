# shellcheck shell=bash disable=SC2154
# Stand-ins for the Dockerfile's two base images, so that no registry is needed. Sourced by deploy/test.

storage=${XDG_CACHE_HOME:-$HOME/.cache}/landed/images
# Without a container engine, buildah works in a chroot, on plain copies of each image.
buildah=(buildah --root "$storage/root" --runroot "$storage/run" --storage-driver vfs)
export BUILDAH_ISOLATION=chroot

# A Debian tree with Java, from the mirror that this machine uses. The images are kept for the next run.
make_stand_in_bases() {
  local release mirror container tree
  if "${buildah[@]}" inspect --type image localhost/stand-in-maven &>/dev/null; then return; fi
  # shellcheck source=/dev/null
  release=$(. /etc/os-release && echo "$VERSION_CODENAME")
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" | sort -u | head -n 1)
  container=$("${buildah[@]}" from scratch)
  tree=$("${buildah[@]}" mount "$container")
  debootstrap --variant=minbase --include=openssl "$release" "$tree" "$mirror" &>"$work/debootstrap.log"
  # Debian's Java cannot be set up inside debootstrap, so it is this machine's, with its links followed.
  jlink --add-modules ALL-MODULE-PATH --module-path "$(dirname "$(realpath "$(command -v jlink)")")/../jmods" --output "$tree/opt/java"
  "${buildah[@]}" config --env PATH=/opt/java/bin:/usr/sbin:/usr/bin:/sbin:/bin --env JAVA_HOME=/opt/java "$container"
  "${buildah[@]}" commit -q "$container" localhost/stand-in-java >/dev/null

  cp -rL "$(mvn -B -v | sed -n 's/^Maven home: //p')" "$tree/opt/maven"
  # The build stays offline, and takes its jars from the repository that this machine's build has filled.
  printf '#!/bin/sh\nexec /opt/maven/bin/mvn --offline -Dmaven.repo.local=/repository "$@"\n' >"$tree/usr/bin/mvn"
  chmod +x "$tree/usr/bin/mvn"
  "${buildah[@]}" commit -q --rm "$container" localhost/stand-in-maven >/dev/null
}
