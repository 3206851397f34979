package site

// This file links the files of the repository, and of its upstreams, to their forges.

import (
	"context"

	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
)

// forgesOf returns the forge of each upstream by its name, and under "" the repository's own.
func forgesOf(ctx context.Context, snap *snapshot.Snapshot) map[string]git.Forge {
	forges := map[string]git.Forge{"": git.FindForge(ctx, snap.Root)}
	for _, u := range snap.Repo().Upstreams {
		if u.Origin.Checkout != "" {
			forges[u.Name.Text] = git.FindForge(ctx, u.Origin.Checkout)
		} else {
			forges[u.Name.Text] = git.ForgeAt(u.Origin.Address, u.Origin.Commit, "")
		}
	}
	return forges
}

// A place is a line of a file, and where the forge shows it, if that is known.
type place struct {
	Path    string
	Line    int
	Address string
}

func (s *site) place(file string, line int) place {
	upstream, inner := source.Unmounted(file)
	return place{Path: file, Line: line, Address: s.forges[upstream].Address(inner, line)}
}

// A remark says something of a place.
type remark struct {
	place
	Text string
}

func (s *site) remark(file string, line int, message string) remark {
	return remark{place: s.place(file, line), Text: s.forbidden.mask(file, message)}
}
