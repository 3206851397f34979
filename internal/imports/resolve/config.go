package resolve

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
)

// A config is a file of settings. Its value is nil if it does not exist or cannot be read.
type config struct {
	*node.Value
	fault string
}

func (r *Resolver) config(file string) config {
	if !r.has(file) {
		return config{}
	}
	return r.configs.Get(file, func() config {
		text, err := r.source.Read(file, disk.MaxConfig)
		if err != nil {
			return config{}
		}
		value, err := settings.Parse(text)
		if err != nil {
			return config{fault: "a file of settings cannot be read: " + err.Error()}
		}
		return config{Value: value}
	})
}

// declaredIn returns the names of the dependencies that a manifest declares.
func (r *Resolver) declaredIn(manifest string) []string {
	var names []string
	text, err := r.source.Read(manifest, disk.MaxConfig)
	if err != nil {
		return nil
	}
	if path.Base(manifest) == "go.mod" {
		if mod, err := modfile.ParseLax(manifest, []byte(text.Text), nil); err == nil {
			for _, required := range mod.Require {
				names = append(names, required.Mod.Path)
			}
		}
		return names
	}
	lines := settings.At(r.config(manifest).Value, "project", "dependencies").Strings()
	if path.Ext(manifest) == ".txt" {
		lines = strings.Split(text.Text, "\n")
	}
	for _, line := range lines {
		names = append(names, line[:strings.IndexAny(line+" ", " <>=!~;[")])
	}
	return names
}
