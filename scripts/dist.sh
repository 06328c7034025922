#!/bin/sh
# Usage: dist.sh DIRECTORY VERSION OS/ARCH...
# Builds the release archives. Run it from the top of the checkout.
set -eu

out=$1 version=$2
shift 2
mkdir -p "$out"
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=urllint_${version}_${os}_${arch}
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch "${GO:-go}" build -trimpath -o "$stage/$name/" \
		-ldflags "-s -w -X github.com/urllint/urllint/internal/cli.release=$version" ./cmd/...
	cp -R LICENSE README.md docs "$stage/$name/"
	tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
	echo "$out/$name.tar.gz"
done

cd "$out"
if command -v sha256sum >/dev/null; then
	sha256sum "urllint_${version}_"*.tar.gz
else
	shasum -a 256 "urllint_${version}_"*.tar.gz # macOS
fi >"urllint_${version}_checksums.txt"
