package propose

// This file finds the folder or the file that a name stands for.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/records"
)

// folders is the project's own source files, less its tests, and the folders that hold them.
type folders struct {
	has      map[string]bool
	byName   map[string][]string // by the last element in lower case; a file also without its extension
	byEnding map[string][]string // the folders "Shop.Domain" and "shop-domain", under "domain"
	children map[string][]string // the folders in each
}

func (c *code) findFolders() *folders {
	f := &folders{
		has:      map[string]bool{},
		byName:   map[string][]string{},
		byEnding: map[string][]string{},
		children: map[string][]string{},
	}
	for _, file := range c.files {
		if !isSource(file) || isForeign(file) || tree.RoleOf(file).Has(tree.Test) {
			continue
		}
		stem := strings.ToLower(path.Base(withoutExtension(file)))
		f.byName[stem] = append(f.byName[stem], file)
		for name := file; name != "." && !f.has[name]; name = path.Dir(name) {
			f.has[name] = true
			base := strings.ToLower(path.Base(name))
			f.byName[base] = append(f.byName[base], name)
			if name == file {
				continue
			}
			f.children[path.Dir(name)] = append(f.children[path.Dir(name)], name)
			if cut := strings.LastIndexAny(base, ".-_"); cut > 0 {
				f.byEnding[base[cut+1:]] = append(f.byEnding[base[cut+1:]], name)
			}
		}
	}
	return f
}

func withoutExtension(file string) string {
	if isSource(file) {
		return strings.TrimSuffix(file, path.Ext(file))
	}
	return file
}

// places returns where some names are. Those in code decide, if there are any: "the server (`api/`)".
func (c *code) places(names []claim.Name) []string {
	var all []string
	hasCode := slices.ContainsFunc(names, func(n claim.Name) bool { return n.Quoted })
	for _, name := range names {
		if name.Quoted == hasCode {
			all = append(all, c.place(name)...)
		}
	}
	return outermost(all)
}

// place returns the one path that a name stands for, or the globs of a layer that several parts have.
func (c *code) place(n claim.Name) []string { return c.narrow(n, c.candidates(n)) }

// fileCalled returns the file that "the loop" is, if the record gives the path of just one such as "retry_loop.py".
func (c *code) fileCalled(n claim.Name, r *records.Record) []string {
	const shortest = 4
	noun := strings.TrimSuffix(fold(n.Text), "s")
	if n.Quoted || len(noun) < shortest {
		return nil
	}
	var files []string
	for _, file := range c.filesNamed.Get(r, func() []string { return sourceFilesIn(r) }) {
		if strings.HasSuffix(strings.TrimSuffix(fold(withoutExtension(file)), "s"), noun) {
			files = append(files, c.place(claim.Name{Text: file, Quoted: true})...)
		}
	}
	if files = outermost(files); len(files) != 1 {
		return nil
	}
	return files
}

func sourceFilesIn(r *records.Record) []string {
	var files []string
	for _, name := range named.In(r) {
		if name.Kind == named.Path && isSource(name.Text) {
			files = append(files, name.Text)
		}
	}
	return outermost(files)
}

// targets is place for what some places import. Of several with the name, the nearest to those are meant.
func (c *code) targets(n claim.Name, importers []string) []string {
	nearness := func(candidate string) (most int) {
		for _, importer := range importers {
			most = max(most, commonFolders(importer, candidate))
		}
		return most
	}
	candidates := slices.DeleteFunc(c.candidates(n), func(candidate string) bool {
		isProduct := !n.Quoted && !isLayer(n) && !strings.HasSuffix(candidate, n.Text) // Kafka is not adapters/kafka
		return isProduct || slices.ContainsFunc(importers, func(importer string) bool {
			return tree.Within(importer, candidate) || tree.Within(candidate, importer)
		})
	})
	nearest := 0
	for _, candidate := range candidates {
		nearest = max(nearest, nearness(candidate))
	}
	return c.narrow(n, slices.DeleteFunc(candidates, func(candidate string) bool { return nearness(candidate) < nearest }))
}

func commonFolders(a, b string) int {
	as, bs := strings.Split(path.Dir(a), "/"), strings.Split(path.Dir(b), "/")
	count := 0
	for count < min(len(as), len(bs)) && (as[count] == bs[count] || as[count] == "*") {
		count++
	}
	return count
}

// candidates returns every path that a name may stand for. A record often leaves out where a path starts.
func (c *code) candidates(n claim.Name) []string {
	text := strings.TrimRight(strings.TrimPrefix(n.Text, "./"), "/*.:")
	if !n.Quoted {
		text = strings.ReplaceAll(text, " ", "-")
	}
	if dirs := c.modules().homes[text]; len(dirs) == 1 && dirs[0] != "." {
		return slices.Clone(dirs)
	}
	f := c.folders()
	if n.Quoted && (f.has[text] || c.modules().isManifest[text]) {
		return []string{text}
	}
	dotted := strings.NewReplacer("::", "/", ".", "/").Replace(text)
	for _, ending := range []string{strings.ToLower(text), strings.ToLower(dotted)} {
		found := slices.DeleteFunc(slices.Clone(f.byName[path.Base(ending)]), func(name string) bool {
			name = "/" + strings.ToLower(name)
			endsSo := strings.HasSuffix(name, "/"+ending) || strings.HasSuffix(withoutExtension(name), "/"+ending)
			return !endsSo || (isSource(name) && !n.Quoted)
		})
		if isLayer(n) || (len(found) == 0 && !strings.Contains(text, "/")) {
			found = append(found, f.byEnding[ending]...)
		}
		if isFolder := func(name string) bool { return !isSource(name) }; slices.ContainsFunc(found, isFolder) {
			found = slices.DeleteFunc(found, isSource)
		}
		if len(found) > 0 {
			return outermost(found)
		}
	}
	return nil
}

func isLayer(n claim.Name) bool { return slices.Contains(rings, fold(n.Text)) }

// narrow returns what to write for the candidates of a name, or nothing if it is ambiguous.
func (c *code) narrow(n claim.Name, candidates []string) []string {
	candidates = slices.DeleteFunc(candidates, isGlobLike)
	packages := c.packages(candidates)
	switch {
	case len(candidates) == 0:
		return nil
	case len(candidates) == 1:
		return candidates
	case isLayer(n):
		return globs(candidates)
	case n.Quoted && strings.Count(strings.Trim(n.Text, "/*"), "/") > 1:
		return globs(candidates) // so long a path is the same thing in each
	case len(packages) == 1 && !n.Quoted:
		return packages
	}
	return nil
}

// isGlobLike reports whether a line would read a path as more than one.
func isGlobLike(name string) bool { return strings.ContainsAny(name, "*?{}\\`") }

// globs sums up some paths by their depth: "orders/domain" and "billing/domain" are "*/domain".
func globs(paths []string) []string {
	const most = 3
	var patterns [][]string
	for _, name := range paths {
		segments := strings.Split(name, "/")
		i := slices.IndexFunc(patterns, func(p []string) bool {
			return len(p) == len(segments) && layerGlob(p[len(p)-1]) == layerGlob(path.Base(name))
		})
		if i < 0 {
			patterns = append(patterns, segments)
			continue
		}
		for depth, segment := range segments {
			switch {
			case patterns[i][depth] == segment:
			case depth == len(segments)-1:
				patterns[i][depth] = layerGlob(segment)
			default:
				patterns[i][depth] = "*"
			}
		}
	}
	if len(patterns) > most {
		return nil
	}
	var list []string
	for _, segments := range patterns {
		list = append(list, strings.Join(segments, "/"))
	}
	return list
}

// layerGlob returns "*.Domain" for "Shop.Domain".
func layerGlob(folder string) string {
	if cut := strings.LastIndexAny(folder, ".-_"); cut > 0 {
		return "*" + folder[cut:]
	}
	return folder
}

// outermost drops each path that another holds or repeats.
func outermost(paths []string) []string {
	var kept []string
	listed := map[string]bool{}
	for _, name := range slices.Sorted(slices.Values(paths)) {
		if !slices.ContainsFunc(slices.Collect(tree.Enclosing(name)), func(dir string) bool { return listed[dir] }) {
			kept, listed[name] = append(kept, name), true
		}
	}
	return kept
}

// siblings returns the other folders beside a place and all that it may import, if those stand side by side.
func (c *code) siblings(places, allowed []string) []string {
	const most = 8
	parent := path.Dir(places[0])
	listed := slices.Concat(places, allowed)
	if slices.ContainsFunc(listed, func(name string) bool { return path.Dir(name) != parent }) {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(c.folders().children[parent]), func(name string) bool {
		return slices.Contains(listed, name) || isGlobLike(name) || c.familyOf(name) != c.familyOf(places[0])
	})
	if len(others) > most {
		return nil
	}
	return others
}

// familyOf returns the language of the first source file in a place.
func (c *code) familyOf(place string) find.Family {
	for _, file := range tree.Below(c.files, fixedPart(place)) {
		if family := find.FamilyOf(file); family != "" {
			return family
		}
	}
	return find.FamilyOf(place)
}

// fixedPart returns a path, or the folder in which a glob starts.
func fixedPart(place string) string {
	if base, _, isGlob := strings.Cut(place, "*"); isGlob {
		return path.Dir(base + "x")
	}
	return place
}

// asImports writes places as the things of an import line. Only Go needs telling that a folder includes all below it.
func (c *code) asImports(places []string) []string {
	var things []string
	for _, place := range places {
		thing := "./" + place
		if c.familyOf(place) == find.Go {
			thing += "/..."
		}
		things = append(things, thing)
	}
	return things
}

// removedPath returns the one path that the repository has lost and that ends as a name does, or "".
func (c *code) removedPath(name string, from []string) string {
	name = strings.TrimRight(strings.TrimPrefix(name, "./"), "/*")
	var found []string
	for _, file := range c.past.paths[path.Base(name)] {
		file = c.local(file)
		isWithin := from == nil || slices.ContainsFunc(from, func(dir string) bool { return tree.Within(file, dir) })
		if isWithin && strings.HasSuffix("/"+file, "/"+name) && !isGlobLike(file) {
			found = append(found, file)
		}
	}
	if slices.Contains(found, name) {
		found = []string{name}
	}
	if len(found) != 1 || c.exists(found[0]) {
		return ""
	}
	return found[0]
}

// isProject reports whether a subject is the name of the whole project.
func (c *code) isProject(who []claim.Name) bool {
	return len(who) == 1 && slices.Contains(c.modules().homes[strings.ToLower(who[0].Text)], ".")
}
