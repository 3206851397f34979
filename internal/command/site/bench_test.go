package site_test

import (
	"os"
	"testing"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/command/site"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func BenchmarkWrite(b *testing.B) {
	root := os.Getenv("ADRVET_CHECKOUT")
	if root == "" {
		b.Skip("set ADRVET_CHECKOUT to the absolute path of a repository")
	}
	for b.Loop() {
		snap, err := snapshot.Open(b.Context(), root, snapshot.Options{})
		if err == nil {
			_, err = site.Write(b.Context(), snap, b.TempDir(), site.Options{Rules: analyzers.All()})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
