package manifest

import (
	"errors"
	"slices"
	"strings"

	"deps.dev/util/semver"
	"golang.org/x/mod/modfile"

	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/source"
)

// Go is the ecosystem of go.mod.
var Go = &Ecosystem{system: semver.Go, canonical: asWritten}

func readGoMod(_ *Repo, f *source.File, m *Manifest) error {
	mod, err := modfile.ParseLax(f.Path, []byte(f.Text), nil) // a later Go may have new directives
	if faults, ok := errors.AsType[modfile.ErrorList](err); ok {
		return &settings.Fault{Pos: f.Pos(faults[0].Pos.Byte), Message: faults[0].Err.Error()}
	}
	if err != nil {
		return err
	}
	if mod.Module != nil {
		m.Name = mod.Module.Mod.Path
	}
	replacements := replacementsIn(mod.Syntax)
	for _, required := range mod.Require {
		name, version := required.Mod.Path, required.Mod.Version
		d := Dependency{Name: name, Pos: f.Pos(required.Syntax.Start.Byte), Range: version, Indirect: required.Indirect}
		by := replacements[name+" "+version]
		if by == nil {
			by = replacements[name]
		}
		switch {
		case len(by) == 1:
			d.Dir = beside(f.Path, by[0])
		case len(by) == 2 && by[0] == name:
			d.Range = by[1]
		case len(by) == 2:
			d.Replacement, d.Range = by[0], by[1]
		}
		m.add(d)
	}
	return nil
}

// replacementsIn returns the words after each "=>", by those before it. Lax parsing leaves them in the syntax.
func replacementsIn(syntax *modfile.FileSyntax) map[string][]string {
	replacements := map[string][]string{}
	add := func(words []string) {
		for i, word := range words {
			words[i] = strings.Trim(word, `"`)
		}
		if arrow := slices.Index(words, "=>"); arrow > 0 && words[0] == "replace" {
			replacements[strings.Join(words[1:arrow], " ")] = words[arrow+1:]
		}
	}
	for _, statement := range syntax.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			add(statement.Token)
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				add(slices.Concat(statement.Token, line.Token))
			}
		}
	}
	return replacements
}
