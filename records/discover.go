package records

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// How sure discovery is that a folder is a log.
type strength int

const (
	guessed      strength = iota // numbered pages in a likely place
	marked                       // files named adr-N
	conventional                 // a folder named like a log
	hinted                       // named by a setting or a flag
)

// A folder is a candidate for a log.
type folder struct {
	dir, root string
	strength  strength
	records   []*Record
	rendered  bool // its tool renders a copy of the records elsewhere
	shelf     bool // a policy names it as an archive
}

type discovery struct {
	Source
	configs  map[string]*contract.Config // by folder
	folders  map[string]*folder
	hints    []string
	archives map[string]string // the folders that a policy names as archives, to what they once governed
	explicit []string          // roots below which only the hinted folders count
	misnamed []string
	unread   []string
}

const notRecords = tree.Vendored | tree.Fixture | tree.Test | tree.Wiki | tree.Generated

// Discover finds and reads the logs of a source. Folders given in dirs replace discovery.
func Discover(src Source, dirs ...string) *Repo { return Sketch(src, dirs...).Repo() }

// Sketch is [Discover] that puts off parsing the records.
func Sketch(src Source, dirs ...string) *Outline {
	d := &discovery{Source: src, configs: map[string]*contract.Config{}, folders: map[string]*folder{}, archives: map[string]string{}}
	d.readHints()
	if len(dirs) > 0 {
		d.folders, d.hints, d.explicit = map[string]*folder{}, nil, nil
		for _, dir := range dirs {
			if d.hint(".", dir); len(dirs) > 1 {
				d.folders[dir].root = governed(dir)
			}
			if config := path.Join(dir, contract.FileName); d.configs[dir] == nil && d.Has(config) {
				d.readConfig(config)
			}
		}
		d.explicit = []string{"."}
	}
	for dir, files := range tree.ByFolder(d.Files) {
		if here := d.place(dir); here.home != "" {
			for _, file := range files {
				d.consider(file, here)
			}
		}
	}
	if len(d.folders) == 0 && len(d.explicit) == 0 {
		d.considerAreas()
	}
	repo := &Repo{Source: src, Logs: d.assemble(), Unread: d.unread}
	repo.index()
	return &Outline{repo: repo}
}

// A place is what a folder's path says about the files in it.
type place struct {
	dir      string
	home     string // the log folder that it is or lies in; "" if it holds no records
	strength strength
	archive  bool
	aside    bool // it is named like a folder of attachments
}

func (d *discovery) place(dir string) place {
	p := place{dir: dir, home: dir, strength: marked}
	for _, hint := range d.hints {
		if (hint == dir || hint != "." && tree.Within(dir, hint)) && (p.strength != hinted || len(hint) > len(p.home)) {
			p.home, p.strength = hint, hinted
		}
	}
	own := dir // a hinted folder may have any name
	if p.strength == hinted {
		own = strings.TrimPrefix(dir, p.home)
	}
	role := tree.FolderRole(own)
	named := d.archiveOf(dir)
	p.archive = role.Has(tree.Archive) || named != ""
	names := strings.Split(strings.ToLower(own), "/")
	if role.Has(notRecords) || hasAny(names, copyFolders) {
		return place{dir: dir}
	}
	i := slices.IndexFunc(names, isLogName)
	p.aside = hasAny(names[i+1:], attachmentFolders)
	if p.strength == hinted {
		return p
	}
	if !p.archive && slices.ContainsFunc(d.explicit, func(root string) bool { return tree.Within(dir, root) }) {
		return place{dir: dir}
	}
	if i >= 0 || dir == "." && isLogName(filepath.Base(d.Root)) {
		p.strength = conventional
	} else if i = slices.Index(names, "architecture"); i < 0 && role.Has(tree.Dated) {
		return place{dir: dir}
	}
	if i >= 0 {
		p.home = path.Join(strings.Split(dir, "/")[:i+1]...)
	}
	if named != "" && (p.strength < conventional || tree.Within(p.home, named)) {
		p.home, p.strength = named, conventional
	}
	return p
}

func (d *discovery) archiveOf(dir string) (nearest string) {
	for archive := range d.archives {
		if tree.Within(dir, archive) && len(archive) > len(nearest) {
			nearest = archive
		}
	}
	return nearest
}

var (
	copyFolders       = strings.Fields("versioned_docs i18n templates template _templates")
	attachmentFolders = strings.Fields("assets images img media diagrams attachments")
)

func hasAny(names, list []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(list, name) })
}

// isLogName reports whether a folder is named like "adr", ".decisions" or "09-architecture-decisions".
func isLogName(name string) bool {
	words := strings.Split(markdown.Slug(name), "-")
	switch last := words[len(words)-1]; last {
	case "adr", "adrs", "decisions", "decision", "madr", "decisionrecords", "architecturedecisions", "architecturedecisionrecords":
		return true
	case "records", "record", "log", "logs":
		return len(words) > 1 && (words[len(words)-2] == "decision" || words[len(words)-2] == "adr")
	}
	return false
}

func (d *discovery) consider(file string, p place) {
	base := path.Base(file)
	name, ok := ParseName(base)
	if !ok && isPage(base) && p.dir != p.home {
		name, ok = parseStem(path.Base(p.dir)) // a record with a folder of its own
		ok = ok && name.Slug != "" && !d.holdsRecords(p.dir)
	} else if owner, inRecord := parseStem(path.Base(p.dir)); ok && inRecord && p.dir != p.home && owner.Marked {
		return // an attachment
	}
	switch sure := p.strength >= conventional; {
	case p.aside && (!ok || !name.Marked || !d.readsLikeRecord(file)):
		return // unless "media" is an area of the product
	case !ok:
		if sure && tree.IsProse(base) && !isPage(base) && !tree.FileRole(base).Has(tree.Template) {
			d.unread = append(d.unread, file)
		}
		return
	case !sure && name.Number == "" && !name.Marked:
		return
	case !sure && !name.Marked:
		if p.dir != "." && path.Base(p.home) != "architecture" && !p.archive {
			return
		}
		p.strength = guessed
	}
	if stem := strings.TrimSuffix(file, path.Ext(file)); len(path.Ext(stem)) > 2 && d.Has(strings.TrimSuffix(stem, path.Ext(stem))+path.Ext(file)) {
		return // a translation, such as 0007-x.ja.md
	}
	if d.Gone(file) {
		return
	}
	if p.strength == guessed {
		p.home += "/" // apart from the folder's marked files
	}
	f := d.folder(p.home, p.strength)
	f.records = append(f.records, &Record{Name: name, Path: file, Archived: p.archive})
}

func (d *discovery) folder(dir string, s strength) *folder {
	if d.folders[dir] == nil {
		d.folders[dir] = &folder{dir: path.Clean(dir), root: governed(path.Clean(dir)), strength: s}
		if root, ok := d.archives[dir]; ok {
			d.folders[dir].root, d.folders[dir].shelf = root, true
		}
	}
	return d.folders[dir]
}

// governed returns the folder whose code a log folder speaks for.
func governed(dir string) string {
	names := strings.Split(dir, "/")
	end := slices.IndexFunc(names, func(name string) bool {
		return slices.Contains([]string{"doc", "docs", "documentation", "architecture", "gov", "design"}, strings.ToLower(name)) ||
			strings.HasPrefix(name, ".") || tree.FolderRole(name).Has(tree.Archive)
	})
	if end < 0 {
		end = len(names) - 1
	}
	return path.Join(append([]string{"."}, names[:end]...)...)
}
