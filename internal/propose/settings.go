package propose

// This file finds the setting that a sentence states in the files that configure the project's build.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/records/node"
)

// A setting is a key with a plain value.
type setting struct{ file, key, value string }

var (
	buildFile = pattern.New(`^(?:tsconfig.*\.json|(?:package|biome)\.json|(?:pyproject|Cargo|ruff)\.toml` +
		`|Directory\.\w+\.props|.*\.csproj)$`)

	release = pattern.New(`^\d+(?:\.\d+)+$`)

	// What describes one package, and is no rule.
	identity = pattern.New(`(?i)^(?:name|version|private|description|main|path|publish` +
		`|metadata|scripts|exports|ItemGroup|.*dependencies)$`)
)

// findSettings returns the settings by the last segment of their key.
func (c *code) findSettings() map[string][]setting {
	const largest = 1 << 20
	found := map[string][]setting{}
	var walk func(file, above string, v *node.Value)
	walk = func(file, above string, v *node.Value) {
		for _, field := range settings.Fields(v) {
			switch key := above + field.Key; {
			case identity.Matches(field.Key) || strings.ContainsAny(field.Key, `.*" `):
			case field.Value.Is(node.Scalar):
				found[field.Key] = append(found[field.Key], setting{file: file, key: key, value: field.Value.Text})
			case settings.FormatOf(file) == settings.XML:
				for _, element := range field.Value.Each() {
					walk(file, key+".", element)
				}
			default:
				walk(file, key+".", field.Value) // what an item of a list sets holds only for that
			}
		}
	}
	for _, file := range c.files {
		if !buildFile.Matches(path.Base(file)) || isForeign(file) || isGlobLike(file) {
			continue
		}
		f, err := c.snap.Source().Read(c.fromRoot(file), largest)
		if err != nil {
			continue // it confirms nothing
		}
		if root, err := settings.Parse(f); err == nil {
			walk(file, "", root)
		}
	}
	return found
}

// stated requires each setting of a sentence, in the uppermost files that have it so.
func (c *code) stated(s *claim.Sentence) []rule {
	const most = 4
	var rules []rule
	for _, said := range s.Settings() {
		var found []setting
		for _, have := range c.settings()[said.Key[strings.LastIndexByte(said.Key, '.')+1:]] {
			if strings.EqualFold(have.value, said.Value) && strings.HasSuffix("."+have.key, "."+said.Key) {
				found = append(found, have)
			}
		}
		if found == nil {
			continue
		}
		depth := func(s setting) int { return strings.Count(s.file, "/") }
		top := slices.MinFunc(found, func(a, b setting) int { return depth(a) - depth(b) })
		r := rule{from: s, verb: constraint.Require, kind: constraint.Setting, unlessBroken: true}
		r.things = []string{top.key + " = " + constraint.Quote(top.value)}
		if release.Matches(top.value) {
			r.things = []string{top.key + " >= " + top.value} // an exact version goes stale
		}
		for _, have := range found {
			if have.key == top.key && depth(have) == depth(top) {
				r.in = append(r.in, have.file)
			}
		}
		// Below the root, the setting may be another package's than the one that the sentence is about.
		namesFile := func(code string) bool { return strings.HasSuffix("/"+top.file, "/"+code) }
		isMeant := depth(top) == 0 || slices.ContainsFunc(s.Spans(), namesFile)
		if r.in = outermost(r.in); len(r.in) <= most && isMeant {
			rules = append(rules, r)
		}
	}
	return rules
}
