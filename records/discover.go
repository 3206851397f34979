package records

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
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
	dir, root    string
	strength     strength
	records      []*Record
	rendered     bool // its tool renders a copy of the records elsewhere
	otherTool    bool // only another tool's setting names it, and that may be left over
	namedArchive bool // a policy names it as an archive
}

// A discovery is the state of one search for logs.
type discovery struct {
	Source
	configs  map[string]*contract.Config // by folder
	folders  map[string]*folder
	hints    []string                           // the folders that settings or flags name
	archives map[string]string                  // the folders that a policy names as archives, to what they once governed
	explicit []string                           // roots below which only the hinted folders count
	misnamed []string                           // files named adr.yml
	loose    []loosePage                        // pages in log folders that are not named like records
	leftOut  []source.Skip                      // see Repo.LeftOut
	vacant   []*folder                          // those that another tool's setting names, and that hold no record
	surveys  parallel.Memo[string, page.Survey] // by path
	stubs    parallel.Memo[string, bool]        // by path
}

func newDiscovery(src Source) *discovery {
	return &discovery{
		Source:   src,
		configs:  map[string]*contract.Config{},
		folders:  map[string]*folder{},
		archives: map[string]string{},
	}
}

const notRecords = tree.Vendored | tree.Fixture | tree.Test | tree.Wiki | tree.Generated

// Discover finds and reads the logs of a source. Folders given in dirs replace discovery.
func Discover(src Source, dirs ...string) *Repo { return Sketch(src, dirs...).Repo() }

// Sketch is [Discover] that puts off parsing the records.
func Sketch(src Source, dirs ...string) *Outline {
	repo := discover(src, dirs)
	if own := withoutCheckouts(src, repo.Upstreams); len(own) < len(src.Files) {
		src.Files = own
		repo = discover(src, dirs)
	}
	return &Outline{repo: repo}
}

func discover(src Source, dirs []string) *Repo {
	d := newDiscovery(src)
	d.readHints()
	if len(dirs) > 0 {
		d.useOnly(dirs)
	}
	for dir, files := range tree.ByFolder(d.Files) {
		if here := d.place(dir); here.home != "" {
			for _, file := range files {
				d.consider(file, here)
			}
		}
	}
	d.adoptLoosePages()
	d.setAsideVacant()
	if len(d.folders) == 0 && len(d.explicit) == 0 {
		d.considerAreas()
	}
	d.preferFuller()
	d.dropCompanions()
	repo := &Repo{Source: src, Logs: d.assemble()}
	repo.Unread, repo.LeftOut = d.unreadPages()
	repo.Upstreams = d.upstreams(repo.Logs)
	repo.index()
	return repo
}

// useOnly replaces every hint with the folders that the caller gave.
func (d *discovery) useOnly(dirs []string) {
	d.folders = map[string]*folder{}
	d.hints = nil
	for _, dir := range dirs {
		d.hint(".", dir)
		if len(dirs) > 1 {
			d.folders[dir].root = governed(dir)
		}
		config := path.Join(dir, contract.FileName)
		if d.configs[dir] == nil && d.Has(config) {
			d.readConfig(config)
		}
	}
	d.explicit = []string{"."}
}

// A place is what a folder's path says about the files in it.
type place struct {
	dir         string
	home        string // the log folder that it is or lies in; "" if it holds no records
	strength    strength
	archive     bool
	attachments bool // it is named like a folder of attachments
}

func (d *discovery) place(dir string) place {
	p := place{dir: dir, home: dir, strength: marked}
	for _, hint := range d.hints {
		covers := hint == dir || (hint != "." && tree.Within(dir, hint))
		isNearest := p.strength != hinted || len(hint) > len(p.home)
		if covers && isNearest {
			p.home, p.strength = hint, hinted
		}
	}
	own := dir // a hinted folder may have any name
	if p.strength == hinted {
		own = strings.TrimPrefix(dir, p.home)
	}
	role := tree.FolderRole(own)
	namedArchive := d.archiveOf(dir)
	p.archive = role.Has(tree.Archive) || namedArchive != ""
	names := strings.Split(strings.ToLower(own), "/")
	holdsOtherPages := slices.ContainsFunc(names, naming.HoldsCopies) || slices.ContainsFunc(names, naming.HoldsChanges)
	depth := slices.IndexFunc(names, naming.IsLog) // of the log's folder in the path
	if depth >= 0 {
		role &^= tree.Wiki // a wiki may keep a log, though its other pages only speak of records
	}
	if role.Has(notRecords) || holdsOtherPages {
		return place{dir: dir}
	}
	p.attachments = slices.ContainsFunc(names[depth+1:], naming.HoldsAttachments)
	if p.strength == hinted {
		return p
	}
	if !p.archive && slices.ContainsFunc(d.explicit, func(root string) bool { return tree.Within(dir, root) }) {
		return place{dir: dir}
	}
	repoIsLog := dir == "." && naming.IsLog(filepath.Base(d.Root))
	if depth >= 0 || repoIsLog {
		p.strength = conventional
	} else {
		depth = slices.Index(names, "architecture")
		if depth < 0 && role.Has(tree.Dated) {
			return place{dir: dir}
		}
	}
	if depth >= 0 {
		p.home = path.Join(strings.Split(dir, "/")[:depth+1]...)
	}
	if namedArchive != "" && (p.strength < conventional || tree.Within(p.home, namedArchive)) {
		p.home, p.strength = namedArchive, conventional
	}
	return p
}

// archiveOf returns the nearest folder around dir that a policy names as an archive, or "".
func (d *discovery) archiveOf(dir string) string {
	for folder := range tree.Enclosing(dir) {
		if _, ok := d.archives[folder]; ok {
			return folder
		}
	}
	return ""
}

// consider adds a file to the candidate folder of its place, if it is named like a record.
func (d *discovery) consider(file string, p place) {
	base := path.Base(file)
	inLogFolder := p.strength >= conventional
	name, ok := ParseName(base)
	if !ok && inLogFolder {
		name, ok = naming.ParseInLog(base)
	}
	if p.dir != p.home {
		if ok && isRecordFolder(p.dir) {
			return // an attachment: "ADR-7-x/1-roster.md"
		}
		if !ok && naming.IsFolderPage(base) { // a record with a folder of its own: "0007-x/README.md"
			name, ok = naming.ParseStem(path.Base(p.dir))
			ok = ok && name.Slug != "" && !d.holdsRecords(p.dir)
		}
	}
	if p.attachments {
		// "media" may also be an area of the product.
		isRecord := ok && name.Marked && d.survey(file).ReadsLikeRecord()
		if !isRecord {
			return
		}
	}
	if !ok {
		if inLogFolder && mayBeMisnamedRecord(base) {
			d.loose = append(d.loose, loosePage{place: p, file: file})
		}
		return
	}
	isTaskAboutRecord := name.Owner != "" && !strings.Contains(base, "ADR") // "WP1-adr-7.md"
	if !inLogFolder && isTaskAboutRecord {
		return
	}
	isNamedBySuffix := name.Marked && name.Number == "" && strings.Contains(strings.ToLower(base), ".adr.")
	if !inLogFolder && isNamedBySuffix && !d.decides(file) {
		return // "commands/new.adr.md" tells how to write one
	}
	if !inLogFolder && !name.Marked {
		likelyPlace := p.dir == "." || path.Base(p.home) == "architecture" || p.archive
		if name.Number == "" || !likelyPlace {
			return
		}
		p.strength = guessed
		p.home += "/" // apart from the folder's marked files
	}
	if d.isTranslation(file) || d.Gone(file) {
		return
	}
	f := d.folder(p.home, p.strength)
	f.records = append(f.records, &Record{Name: name, Path: file, Archived: p.archive})
}

func isRecordFolder(dir string) bool {
	name, ok := naming.ParseStem(path.Base(dir))
	return ok && name.Marked
}

func mayBeMisnamedRecord(base string) bool {
	return tree.IsProse(base) && !naming.IsFolderPage(base) && !tree.FileRole(base).Has(tree.Template)
}

func (d *discovery) isTranslation(file string) bool {
	original, ok := naming.Untranslated(file)
	return ok && d.Has(original)
}

// folder returns the candidate for dir, and adds it if it is new.
func (d *discovery) folder(dir string, s strength) *folder {
	if f := d.folders[dir]; f != nil {
		return f
	}
	f := &folder{dir: path.Clean(dir), root: governed(path.Clean(dir)), strength: s}
	if root, ok := d.archives[dir]; ok {
		f.root = root
		f.namedArchive = true
	}
	d.folders[dir] = f
	return f
}

// governed returns the folder whose code a log folder speaks for: "web" for "web/docs/adr".
func governed(dir string) string {
	names := strings.Split(dir, "/")
	end := slices.IndexFunc(names, func(name string) bool {
		return naming.HoldsDocs(name) || tree.FolderRole(name).Has(tree.Archive)
	})
	if end < 0 {
		end = len(names) - 1
	}
	isDocsSite := end > 0 && names[end] == "docs" && (names[end-1] == "apps" || names[end-1] == "packages")
	isAmongSpecs := end > 0 && end == len(names)-1 && (names[end-1] == "spec" || names[end-1] == "specs")
	if isDocsSite || isAmongSpecs { // "apps/docs" and "specs/adr" speak for the whole workspace
		end--
	}
	return path.Join(append([]string{"."}, names[:end]...)...)
}
