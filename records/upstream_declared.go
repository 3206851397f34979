package records

// This file finds the upstreams that the settings declare.

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// upstreams returns those that the settings in use declare, each once.
func (d *discovery) upstreams(logs []*Log) []*Upstream {
	var all []*Upstream
	declare := func(root string, config *contract.Config) {
		for _, declared := range config.Upstreams {
			u := newUpstream(filepath.Join(d.Root, root), declared)
			switch first := upstreamNamed(all, u.Name.Text); {
			case first == nil:
				all = append(all, u)
			case slices.Contains(first.Declarations, u.Name): // several logs share one adr.yaml
			case first.Origin == u.Origin && first.Dir == u.Dir:
				first.Declarations = append(first.Declarations, u.Name)
			default:
				u.Fail(fmt.Errorf("is not what %s says it is; make them agree, or keep one", first.Name.Pos.Filename))
				all = append(all, u)
			}
		}
	}
	if config := d.configs["."]; config != nil {
		declare(".", config)
	}
	for _, log := range logs {
		declare(log.Root, log.Config)
	}
	return all
}

// newUpstream locates an upstream whose relative paths start at an absolute folder.
func newUpstream(from string, declared contract.Upstream) *Upstream {
	u := &Upstream{Upstream: declared, Origin: OriginOf(from, declared), Declarations: contract.Words{declared.Name}}
	u.Address = func() string { return u.Origin.Address }
	return u
}

// OriginOf locates an upstream whose relative paths start at an absolute folder.
func OriginOf(from string, declared contract.Upstream) Origin {
	switch {
	case declared.Problem != nil:
		return Origin{}
	case declared.Path != "":
		return Origin{Checkout: tree.Absolute(from, declared.Path)}
	case giturl.IsFolder(declared.Git):
		return Origin{Address: tree.Absolute(from, declared.Git), Commit: declared.Commit}
	}
	return Origin{Address: declared.Git, Commit: declared.Commit}
}

// withoutCheckouts returns the files that are in no upstream's checkout, as those of a submodule may be.
func withoutCheckouts(src Source, upstreams []*Upstream) []string {
	files := src.Files
	for _, u := range upstreams {
		if dir, isInside := u.Origin.Inside(src.Root); isInside {
			files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return tree.Within(file, dir) })
		}
	}
	return files
}
