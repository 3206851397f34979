package resolve

import (
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/manifest"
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
func (r *Resolver) declaredIn(file string) []string {
	if !manifest.Is(file) {
		return nil
	}
	var names []string
	read, _ := r.declared.Read(file) // one that cannot be read is reported by the lines about modules
	for _, d := range read.Dependencies {
		names = append(names, d.Name)
	}
	return names
}
