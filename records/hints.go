package records

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// readHints notes the folders that adr.yaml and other tools' settings name.
func (d *discovery) readHints() {
	for _, file := range d.Files {
		dir, name := path.Split(file)
		switch name {
		case contract.FileName, "adr.yml", ".adr-dir", ".log4brains.yml", "config.toml":
		default:
			if !naming.IsLinkedLog(name) {
				continue
			}
		}
		dir = path.Clean(dir)
		if tree.FolderRole(dir).Has(notRecords|tree.Archive) || strings.Contains(dir, "workflows") {
			continue
		}
		switch name {
		case contract.FileName:
			d.readConfig(file)
		case "adr.yml":
			d.misnamed = append(d.misnamed, file)
		case ".adr-dir":
			if f, err := d.Read(file, disk.MaxConfig); err == nil {
				d.hintOfOtherTool(dir, strings.TrimSpace(f.Line(1)))
			}
		case ".log4brains.yml":
			d.readLog4brains(file)
		case "config.toml":
			if path.Base(dir) == "gov" && len(tree.Below(d.Files, dir+"/adr")) > 0 {
				d.hint(path.Dir(dir), "gov/adr").rendered = true
			}
		default:
			d.followLink(file)
		}
	}
}

// followLink takes a link such as docs/adr as a hint at the folder that it leads to.
func (d *discovery) followLink(link string) {
	target, err := disk.Resolve(d.Root, filepath.Join(d.Root, link))
	if dir := tree.Relative(d.Root, target); err == nil && dir != link && d.holdsRecords(dir) {
		d.hint(".", dir).root = governed(link)
	}
}

func (d *discovery) readConfig(file string) {
	f, err := d.Read(file, disk.MaxConfig)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, tree.ErrAbsent) {
		return
	}
	config := contract.Default()
	if err == nil {
		config = contract.Parse(file, []byte(f.Text))
	} else {
		config.Path = file
		config.Contract.Text = ""
		config.Problems = []node.Problem{{Pos: source.Start(file), Message: "cannot read this file: " + err.Error()}}
	}
	dir := path.Dir(file)
	d.configs[dir] = config
	root := dir
	name := path.Base(dir)
	inLogFolder := naming.IsLog(name) || name == "architecture" || (dir != "." && d.holdsRecords(dir))
	if inLogFolder {
		root = governed(dir)
		if len(config.Dirs) == 0 {
			d.hint(root, strings.TrimPrefix(dir, root+"/"))
		}
	}
	if p := config.Policy.Dispositions; p != nil && p.Archive.Text != "" && p.Archive.Text != "." {
		d.archives[path.Join(root, p.Archive.Text)] = root
	}
	for _, w := range config.Dirs {
		d.hint(root, w.Text)
		d.explicit = append(d.explicit, root)
		config.Problems = append(config.Problems, d.checkDir(root, w)...)
	}
}

// checkDir returns the problem, if any, with a folder that adr.yaml names.
func (d *discovery) checkDir(root string, name contract.Word) []node.Problem {
	dir := path.Join(root, name.Text)
	exists := func(file string) bool { return !d.Gone(file) }
	explains := func(gap source.Skip) bool { return gap.Path != "." && tree.Within(dir, gap.Path) }
	if slices.ContainsFunc(tree.Below(d.Files, dir), exists) || slices.ContainsFunc(d.Gaps, explains) {
		return nil
	}
	if d.Gone(dir) {
		message := "folder " + name.Text + " does not exist; correct its name, or add a first record with adrvet new"
		return []node.Problem{{Pos: name.Pos, Message: message}}
	}
	message := "folder " + name.Text + " holds no files, or git ignores them"
	return []node.Problem{{Pos: name.Pos, Message: message, Warning: true}}
}

func (s Source) holdsRecords(dir string) bool {
	return slices.ContainsFunc(tree.Below(s.Files, dir), func(file string) bool {
		_, ok := ParseName(path.Base(file))
		return ok && path.Dir(file) == dir
	})
}

func (d *discovery) readLog4brains(file string) {
	f, err := d.Read(file, disk.MaxConfig)
	if err != nil {
		return
	}
	settings, _ := node.YAML(f, 0, len(f.Text))
	project := settings.Get("project")
	for _, part := range append(project.Get("packages").Each(), project) {
		if folder := part.Get("adrFolder").String(); folder != "" {
			d.hintOfOtherTool(path.Dir(file), folder).root = path.Join(path.Dir(file), part.Get("path").String())
		}
	}
}

// hint records that the folder rel, below root, holds the records that govern root.
func (d *discovery) hint(root, rel string) *folder {
	dir := path.Join(root, strings.ReplaceAll(rel, `\`, "/"))
	if rel == "" || !fs.ValidPath(dir) {
		return &folder{}
	}
	f := d.folder(dir, hinted)
	f.root = root
	f.otherTool = false
	d.hints = append(d.hints, dir)
	return f
}

func (d *discovery) hintOfOtherTool(root, rel string) *folder {
	isOnlyHint := !slices.Contains(d.hints, path.Join(root, rel))
	f := d.hint(root, rel)
	f.otherTool = isOnlyHint
	return f
}

// setAsideVacant keeps a leftover setting such as .adr-dir, whose folder holds no record, from ending the search.
func (d *discovery) setAsideVacant() {
	for _, dir := range slices.Sorted(maps.Keys(d.folders)) {
		if f := d.folders[dir]; f.otherTool && len(f.records) == 0 {
			d.vacant = append(d.vacant, f)
			delete(d.folders, dir)
		}
	}
}

// withVacant starts an empty log in each such folder, unless the search found another for the same code.
func (d *discovery) withVacant(logs []*Log) []*Log {
	for _, f := range d.vacant {
		if !slices.ContainsFunc(logs, func(l *Log) bool { return l.Root == f.root }) {
			logs = append(logs, &Log{Root: f.root, Dir: f.dir, Config: d.configFor(f.dir, f.root)})
		}
	}
	return logs
}

// configFor returns the nearest adr.yaml from dir up to root. A log without one
// still takes the team's settings, but not the contract, from further up.
func (d *discovery) configFor(dir, root string) *contract.Config {
	at := dir
	for d.configs[at] == nil {
		if at == "." {
			return contract.Default()
		}
		at = path.Dir(at)
	}
	config := d.configs[at]
	if tree.Within(at, root) {
		return config
	}
	hasOwnLog := len(config.Dirs) > 0 || d.governsLog(at)
	if !hasOwnLog {
		return config
	}
	inherited := contract.Default()
	inherited.Aliases = config.Aliases
	inherited.Lint.Rules = config.Lint.Rules
	inherited.Cite.Foreign = config.Cite.Foreign
	inherited.Policy.Frozen = config.Policy.Frozen
	inherited.Policy.Alternatives = config.Policy.Alternatives
	inherited.Policy.Fields = config.Policy.Fields
	if enforcement := config.Policy.Enforcement; enforcement != nil {
		inherited.Policy.Enforcement = &contract.Enforcement{Deny: enforcement.Deny} // the exempt numbers are the other log's
	}
	return inherited
}

func (d *discovery) governsLog(root string) bool {
	for _, f := range d.folders {
		if f.root == root && len(f.records) > 0 {
			return true
		}
	}
	return false
}
