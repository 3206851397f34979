package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// maven is Gradle's ecosystem too. A name is "group:artifact".
var maven = &Ecosystem{system: semver.Maven, canonical: asWritten}

// A pom is a project, and then those of its ancestors that are in the repository.
type pom []*node.Value

func readPOM(r *Repo, f *source.File, m *Manifest) error {
	p, err := lineage(r, f.Path)
	if err != nil {
		return err
	}
	m.Name = p.property("project.groupId") + ":" + p.property("project.artifactId")

	managed := map[string]*node.Value{}
	for _, project := range slices.Backward(p) {
		for _, entry := range pomEntries(project, "dependencyManagement", "dependencies", "dependency") {
			managed[p.name(entry)] = entry
		}
	}
	read := func(entry *node.Value) Dependency {
		name := p.name(entry)
		field := func(key string) string { return p.fill(cmp.Or(entry.Get(key), managed[name].Get(key)).String()) }
		pos := cmp.Or(entry.Get("artifactId"), entry).Pos
		return Dependency{Name: name, Pos: pos, Range: field("version"), Dev: field("scope") == "test"}
	}

	for _, entry := range pomEntries(p[0], "dependencyManagement", "dependencies", "dependency") {
		d := read(entry)
		d.Shared = true
		m.add(d)
	}
	if parent := p[0].Get("parent"); parent != nil && len(p) == 1 { // a library's, such as Spring Boot's
		d := read(parent)
		d.Indirect = true
		m.add(d)
	}
	for i, project := range p {
		for _, entry := range pomEntries(project, "dependencies", "dependency") {
			d := read(entry)
			if i > 0 {
				d.inherit(p[0].Get("parent").Pos)
			}
			m.add(d)
		}
	}
	return nil
}

func lineage(r *Repo, file string) (pom, error) {
	root, err := r.tree(file)
	if err != nil {
		return nil, err
	}
	if root.Get("project") == nil {
		return nil, &settings.Fault{Pos: root.Pos, Message: "this has no <project>"}
	}
	for p := (pom{root.Get("project")}); ; {
		parent := p[len(p)-1].Get("parent")
		file = beside(file, cmp.Or(parent.Get("relativePath").String(), ".."))
		if !strings.HasSuffix(file, ".xml") {
			file = path.Join(file, "pom.xml")
		}
		if parent == nil || !r.has(file) {
			return p, nil
		}
		if root, err = r.tree(file); err != nil {
			return nil, err
		}
		project := root.Get("project")
		isParent := project != nil && project.Get("artifactId").String() == parent.Get("artifactId").String()
		if !isParent || slices.Contains(p, project) {
			return p, nil
		}
		p = append(p, project)
	}
}

// pomEntries returns the elements at a path in a project, and in each of its profiles.
func pomEntries(project *node.Value, keys ...string) []*node.Value {
	var entries []*node.Value
	for _, holder := range append([]*node.Value{project}, settings.At(project, "profiles", "profile").Each()...) {
		entries = append(entries, settings.At(holder, keys...).Each()...)
	}
	return entries
}

func (p pom) name(entry *node.Value) string {
	return p.fill(entry.Get("groupId").String() + ":" + entry.Get("artifactId").String())
}

var mavenProperty = lazy.Regexp(`\$\{([^{}]+)\}`)

func (p pom) fill(text string) string { return expand(text, mavenProperty(), p.property) }

func (p pom) property(name string) string {
	if key, ok := strings.CutPrefix(name, "project."); ok {
		if value := cmp.Or(settings.At(p[0], strings.Split(key, ".")...), settings.At(p[0], "parent", key)); value != nil {
			return value.String()
		}
	}
	for _, project := range p {
		if value := settings.At(project, "properties", name); value != nil {
			return value.String()
		}
	}
	return ""
}
