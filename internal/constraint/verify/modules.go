package verify

// This file judges "module" and "limit modules", for every ecosystem.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/manifest"
)

// A declared dependency is one entry of one manifest.
type declared struct {
	manifest.Dependency
	ecosystem *manifest.Ecosystem
}

func (v *verifier) checkModules(results []*Result) {
	for _, r := range results {
		c := r.Constraint
		files := v.filesOf(c)
		var sightings []sighting
		var all []declared
		for _, file := range files {
			if v.ctx.Err() != nil {
				return
			}
			list := v.declaredIn(r, file, files)
			all = append(all, list...)
			if c.Verb == constraint.Limit {
				sightings = append(sightings, v.unlisted(c, list)...)
				continue
			}
			for thing := range c.Packages {
				sightings = append(sightings, v.sightModule(r, thing, list)...)
			}
		}
		for _, pkg := range c.Packages {
			v.validateModule(r, pkg, all)
		}
		var absent []string
		for _, pkg := range c.Packages {
			absent = append(absent, "requires "+pkg.Text+pkg.Version.String())
		}
		v.judge(r, v.toLineEnds(sightings), absent)
	}
}

// declaredIn returns what one of a line's manifests declares. A ban reports what is inherited at its source, if it can.
func (v *verifier) declaredIn(r *Result, file string, others []string) []declared {
	m, err := v.manifests().Read(file)
	if err != nil {
		v.unread(r, file, err)
		return nil
	}
	c := r.Constraint
	for _, d := range m.Computed {
		if isLeftOut := c.WithoutDev && d.Dev; !isLeftOut && mayConcernPython(c) {
			r.cannotTell(d.Pos, "these requirements are computed; list them, or except this file")
		}
	}
	var list []declared
	for _, d := range m.Dependencies {
		_, isChecked := slices.BinarySearch(others, d.From)
		if !c.Bans() || !isChecked || c.Verb == constraint.Limit && c.Each {
			list = append(list, declared{Dependency: d, ecosystem: m.Ecosystem})
		}
	}
	return list
}

// mayConcernPython reports whether one of Python's distributions could change a line's verdict.
func mayConcernPython(c *constraint.Constraint) bool {
	mayBePython := func(pkg constraint.Package) bool { return pkg.Local || !strings.ContainsAny(pkg.Path, "/:@") }
	return c.Verb == constraint.Limit || slices.ContainsFunc(c.Packages, mayBePython)
}

// isLeftOutBy reports whether "without dev" leaves it out. An entry in a catalogue then counts where it is used.
func (d declared) isLeftOutBy(c *constraint.Constraint) bool {
	return c.WithoutDev && (d.Dev || d.Shared)
}

// names reports whether a thing of a line is a dependency, whatever its version.
func (v *verifier) names(pkg constraint.Package, d declared) bool {
	matches := func(name string) bool {
		_, ok := pkg.Match(name)
		return ok
	}
	switch {
	case pkg.Local && d.ecosystem == manifest.Go:
		_, ok := v.matchImport(pkg, d.Name, d.Pos.Filename)
		return ok || matches(d.Dir)
	case pkg.Local:
		pkg.Below = true
		return slices.ContainsFunc(v.manifests().Homes(d.ecosystem, d.Dependency), matches)
	case d.ecosystem == manifest.Go:
		return matches(d.Name) || matches(d.Replacement)
	}
	isScope := strings.HasPrefix(pkg.Path, "@") && tree.Within(d.Name, pkg.Path)
	return isScope || matches(d.Name) || d.ecosystem.Names(pkg.Path, d.Name)
}

// sightModule returns the entries of one manifest that are one of a line's things.
func (v *verifier) sightModule(r *Result, thing int, list []declared) []sighting {
	c := r.Constraint
	pkg := c.Packages[thing]
	var named []declared
	for _, d := range list {
		switch {
		case !v.names(pkg, d):
		case d.isLeftOutBy(c) && d.Dev:
			r.nearMiss(d.Pos, d.describe(false)+` for development, which "without dev" leaves out`)
		case !d.isLeftOutBy(c):
			named = append(named, d)
		}
	}

	var sightings []sighting
	pins := pinsIn(named)
	for _, d := range named {
		s := d.sighting(thing, pkg.Version.IsSet())
		floor, isKnown := d.ecosystem.Floor(d.Range)
		switch isOpen := !isKnown || floor.IsZero(); {
		case !pkg.Version.IsSet():
		case isOpen && pins[d.pin()]:
			continue // as when an extra names it again
		case !isKnown:
			r.cannotTell(d.Pos, "the manifest does not say which versions of %s it allows; state them, or except it", d.Name)
			continue
		default:
			s.isAmiss = !pkg.Version.Admits(floor.Compare(pkg.Version.Value()))
		}
		sightings = append(sightings, s)
	}
	return sightings
}

// A pin is a dependency to which a manifest gives a lowest version, in all or only for development.
type pin struct {
	name  string
	isDev bool
}

func (d declared) pin() pin { return pin{name: d.ecosystem.Canonical(d.Name), isDev: d.Dev} }

func pinsIn(list []declared) map[pin]bool {
	pins := map[pin]bool{}
	for _, d := range list {
		if floor, isKnown := d.ecosystem.Floor(d.Range); isKnown && !floor.IsZero() {
			pins[d.pin()] = true
			pins[pin{name: d.pin().name, isDev: true}] = true // development has all the rest too
		}
	}
	return pins
}

// unlisted returns the entries of one manifest that an allow-list lacks.
func (v *verifier) unlisted(c *constraint.Constraint, list []declared) []sighting {
	var sightings []sighting
	for _, d := range list {
		actual := d
		actual.Name = cmp.Or(d.Replacement, d.Name)
		isListed := func(pkg constraint.Package) bool { return v.names(pkg, actual) }
		isNeeded := !d.Indirect || d.Alias != ""
		if isNeeded && !d.isLeftOutBy(c) && !slices.ContainsFunc(c.Packages, isListed) && !v.isOwnModule(c, d) {
			sightings = append(sightings, d.sighting(0, false))
		}
	}
	return sightings
}

// isOwnModule reports whether a dependency lives in the same place as the manifest that declares it.
func (v *verifier) isOwnModule(c *constraint.Constraint, d declared) bool {
	for _, home := range v.manifests().Homes(d.ecosystem, d.Dependency) {
		for _, place := range c.Places() {
			from, hasManifest := place.Match(d.Pos.Filename)
			to, hasHome := place.Match(home)
			if hasManifest && hasHome && d.Replacement == "" && (!c.Each || from == to) {
				return true
			}
		}
	}
	return false
}

func (d declared) sighting(thing int, withVersions bool) sighting {
	return sighting{thing: thing, pos: d.Pos, what: d.describe(withVersions)}
}

func (d declared) describe(withVersions bool) string {
	what := "this requires "
	switch {
	case d.ecosystem == manifest.Go && d.Indirect:
		what = "this module indirectly requires "
	case d.ecosystem == manifest.Go:
		what = "this module requires "
	case d.Shared:
		what = "this lists "
	}
	what += d.Name
	if d.Replacement != "" {
		what += ", which it replaces with " + d.Replacement
	}
	if withVersions {
		what += " " + d.Range
	}
	if d.Alias != "" {
		what += " under the name " + d.Alias
	}
	if d.From != "" {
		what += " by way of " + d.From
	}
	return what
}
