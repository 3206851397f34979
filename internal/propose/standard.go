package propose

// This file confirms a ban on what the code does not use, where the language or the code has the name's owner.

import (
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/internal/propose/claim"
)

// builtIns are the plain words that are a language's own, and so no library.
var builtIns = strings.Fields(`any var enum null eval exec print panic unwrap unsafe fetch`)

// unused bans a part of the standard library, or a member of something that the code has.
func (c *code) unused(cl claim.Claim, r rule) []rule {
	if cl.Weight < claim.Stated || !r.name.Quoted {
		return nil
	}
	r.name.Text = strings.TrimSuffix(r.name.Text, ".*")
	name, chain := r.name.Text, chainOf(r.name)
	samples := c.samples(r.in)
	isAboutImports := cl.Kind == claim.NoImport || cl.Kind == claim.NoDepend
	isFirm := cl.Kind != claim.Lacks || r.in != nil || r.name.Library
	isJavaPackage := samples[find.JVM] != "" && strings.HasPrefix(name, "java") && name == strings.ToLower(name)
	isOneWord := !strings.ContainsAny(strings.TrimPrefix(name, "node:"), ".:")
	mayBeModule := isAboutImports || isOneWord || isJavaPackage
	switch {
	case isGlobLike(name):
	case isFirm && mayBeModule && c.isStandard(name, samples):
		return r.about(constraint.Import, name)
	case chain == "" || isAboutImports:
	case c.isStandardCall(chain, isFirm, samples), cl.Kind == claim.NoUse && c.present[ownerOf(chain)]:
		return r.aboutUse(chain)
	}
	return nil
}

// ownerOf returns the first name of a chain: "DateTime" for "DateTime.Now", and "std" for "std::process::exit".
func ownerOf(chain string) string {
	first, _, _ := strings.Cut(strings.ReplaceAll(chain, "::", "."), ".")
	return first
}

// samples returns a source file for each language that some places hold.
func (c *code) samples(places []string) map[find.Family]string {
	if places == nil {
		places = []string{"."}
	}
	samples := map[find.Family]string{}
	for _, place := range places {
		maps.Copy(samples, c.samplesIn.Get(place, func() map[find.Family]string { return c.findSamples(place) }))
	}
	return samples
}

func (c *code) findSamples(place string) map[find.Family]string {
	samples := map[find.Family]string{}
	for _, file := range slices.Concat([]string{place}, tree.Below(c.files, fixedPart(place))) {
		if family := find.FamilyOf(file); family != "" && samples[family] == "" && c.folders().has[file] {
			samples[family] = c.fromRoot(file)
		}
	}
	return samples
}

// isStandard reports whether a name is in the standard library of one of some languages.
func (c *code) isStandard(name string, samples map[find.Family]string) bool {
	for family, file := range samples {
		// Go takes any word for one. The check knows better, but only where there is no other language.
		first, _, isNested := strings.Cut(name, "/")
		isKnown := len(samples) == 1 || (isNested && c.libraries()[first] != nil)
		isBuiltIn := slices.Contains(builtIns, name) && (family != find.Go || name != "unsafe")
		if isBuiltIn || (family == find.Go && !isKnown) {
			continue
		}
		isStandard := func(t resolve.Target) bool { return t.Origin == resolve.Standard }
		if slices.ContainsFunc(c.snap.Imports().Resolve(file, find.Import{Name: name}), isStandard) {
			return true
		}
	}
	return false
}

// isStandardCall reports whether a chain is the language's own, so that "No `os.system`" is about no field or key.
func (c *code) isStandardCall(chain string, isScoped bool, samples map[find.Family]string) bool {
	if owner := ownerOf(chain); owner != chain {
		return c.isStandard(owner, samples)
	}
	isMacro := strings.HasSuffix(chain, "!") && samples[find.Rust] != ""
	return isScoped && (isMacro || slices.Contains(builtIns, chain))
}

// ofDatetime matches a method of Python's class datetime, which prose writes without the module of that name.
var ofDatetime = pattern.New(`^datetime\.(?:utc|now|today|from)`)

func (r rule) aboutUse(chain string) []rule {
	if ofDatetime.Matches(chain) {
		chain = "datetime." + chain
	}
	return r.about(constraint.Use, chain)
}
