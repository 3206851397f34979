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

var nuget = &Ecosystem{system: semver.NuGet, canonical: strings.ToLower}

// importedByProjects are the files that MSBuild adds to every project below them.
var importedByProjects = []string{"Directory.Build.props", "Directory.Packages.props", "Directory.Build.targets"}

func isMSBuild(name string) bool { return isProject(name) || slices.Contains(importedByProjects, name) }

func isProject(name string) bool {
	return slices.Contains([]string{".csproj", ".fsproj", ".vbproj"}, path.Ext(name))
}

// An msbuild is what a file and those that it imports define. No condition is evaluated, so every item counts.
type msbuild struct {
	properties map[string]string // by names in lower case
	versions   map[string]string // those that are managed centrally
}

func readMSBuild(r *Repo, f *source.File, m *Manifest) error {
	files := []string{f.Path}
	for _, name := range importedByProjects {
		if found := r.above(path.Dir(f.Path), name); found != nil && found[0] != f.Path {
			files = append(files, found[0])
		}
	}
	b := msbuild{properties: map[string]string{}, versions: map[string]string{}}
	items := map[string][]node.Field{}
	for _, file := range slices.Backward(files) {
		root, err := r.tree(file)
		if err != nil {
			return err
		}
		for _, property := range groupsIn(root, "PropertyGroup") {
			b.properties[strings.ToLower(property.Key)] = property.Value.String()
		}
		items[file] = groupsIn(root, "ItemGroup")
		for _, item := range items[file] {
			if item.Key == "PackageVersion" {
				b.versions[nuget.canonical(item.Value.Get("Include").String())] = item.Value.Get("Version").String()
			}
		}
	}

	for _, file := range files {
		for _, item := range items[file] {
			isInherited := file != f.Path
			if isInherited && (item.Key == "PackageVersion" || !isProject(f.Path)) {
				continue
			}
			for _, d := range b.dependencies(item) {
				if isInherited {
					d.inherit(f.Pos(0))
				}
				m.add(d)
			}
		}
	}
	if isProject(f.Path) {
		m.Name = projectName(f.Path)
		b.markTestProject(m)
	}
	return nil
}

// groupsIn returns each child of the elements with some name, wherever they are.
func groupsIn(v *node.Value, name string) []node.Field {
	var children []node.Field
	for _, field := range v.Fields {
		for _, element := range field.Value.Each() {
			if field.Key != name {
				children = append(children, groupsIn(element, name)...)
				continue
			}
			for _, child := range element.Fields {
				for _, value := range child.Value.Each() {
					children = append(children, node.Field{Key: child.Key, Pos: value.Pos, Value: value})
				}
			}
		}
	}
	return children
}

var msbuildProperty = lazy.Regexp(`\$\(([\w.-]+)\)`)

func (b msbuild) fill(text string) string {
	return expand(text, msbuildProperty(), func(name string) string { return b.properties[strings.ToLower(name)] })
}

// dependencies reads an item, which may include several names.
func (b msbuild) dependencies(item node.Field) []Dependency {
	var found []Dependency
	for name := range strings.SplitSeq(b.fill(item.Value.Get("Include").String()), ";") {
		d := Dependency{Name: strings.TrimSpace(name), Pos: item.Pos}
		switch item.Key {
		case "ProjectReference":
			project := strings.ReplaceAll(d.Name, `\`, "/")
			d.Name, d.Dir = projectName(project), path.Dir(beside(item.Pos.Filename, project))
		case "PackageReference", "GlobalPackageReference", "PackageVersion":
			written := cmp.Or(item.Value.Get("VersionOverride"), item.Value.Get("Version")).String()
			d.Range = b.fill(cmp.Or(written, b.versions[nuget.canonical(d.Name)]))
			d.Shared = item.Key == "PackageVersion"
			isPrivate := strings.EqualFold(item.Value.Get("PrivateAssets").String(), "all")
			d.Dev = isPrivate || item.Key == "GlobalPackageReference"
		default:
			return nil
		}
		found = append(found, d)
	}
	return found
}

func projectName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// markTestProject makes all the dependencies of a test project ones for development.
func (b msbuild) markTestProject(m *Manifest) {
	runsTests := func(d Dependency) bool { return d.From == "" && strings.EqualFold(d.Name, "Microsoft.NET.Test.Sdk") }
	if strings.EqualFold(b.properties["istestproject"], "true") || slices.ContainsFunc(m.Dependencies, runsTests) {
		for i := range m.Dependencies {
			m.Dependencies[i].Dev = true
		}
	}
}

// readPackagesConfig reads the list that a project of the .NET Framework keeps beside it.
func readPackagesConfig(_ *Repo, f *source.File, m *Manifest) error {
	root, err := settings.Parse(f)
	for _, entry := range settings.At(root, "packages", "package").Each() {
		m.add(Dependency{
			Name:  entry.Get("id").String(),
			Pos:   entry.Pos,
			Range: entry.Get("version").String(),
			Dev:   strings.EqualFold(entry.Get("developmentDependency").String(), "true"),
		})
	}
	return err
}
