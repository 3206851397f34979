package main

import "testing"

func TestPackages(t *testing.T) {
	runWithClient(t, "packages", "ADRVET_DIST", "a folder that scripts/release has filled")
}
