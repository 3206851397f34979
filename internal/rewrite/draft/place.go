package draft

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// place chooses the folder, and the records there whose style the new one follows.
func (d *Draft) place() error {
	current := filter(d.Log.Records, func(r *records.Record) bool { return !r.Archived })
	if err := d.chooseFolder(current); err != nil {
		return err
	}
	if d.domain == nil {
		d.domain = d.domainWhere(func(domain contract.Domain) bool { return slices.Contains(d.folders(domain), d.dir) })
	}
	d.choosePeers(current)
	return nil
}

func (d *Draft) chooseFolder(current []*records.Record) error {
	d.domain = d.domainWhere(func(domain contract.Domain) bool {
		namedByFolder := d.Domain != "" && domain.Folders.Has(d.Domain)
		return namedByFolder || strings.EqualFold(domain.Key, d.Domain)
	})
	switch {
	case d.domain != nil:
		d.dir = d.Log.Dir
		if folders := d.folders(*d.domain); len(folders) > 0 {
			d.dir = folders[0]
		}
	case d.Domain != "":
		if err := d.checkUndeclaredDomain(current); err != nil {
			return err
		}
		d.dir = path.Join(d.Log.Dir, d.Domain)
	case d.Here != d.Log.Dir && len(inFolder(current, d.Here)) > 0:
		d.dir = d.Here
	case len(current) == 0 || len(inFolder(current, d.Log.Dir)) > 0:
		d.dir = d.Log.Dir
	default:
		d.dir = FolderOf(current[len(current)-1])
		d.Notes = append(d.Notes, "it is filed beside the last record; --domain chooses another area")
	}
	return nil
}

// domainWhere returns the first domain in adr.yaml that matches, or nil.
func (d *Draft) domainWhere(matches func(contract.Domain) bool) *contract.Domain {
	domains := d.Log.Config.Domains
	if i := slices.IndexFunc(domains, matches); i >= 0 {
		return &domains[i]
	}
	return nil
}

// folders returns a domain's folders, which adr.yaml gives from the log's folder or from its root.
func (d *Draft) folders(domain contract.Domain) []string {
	var dirs []string
	for _, folder := range domain.Folders {
		dir := d.Log.Path(folder.Text)
		if !tree.Within(dir, d.Log.Dir) {
			dir = path.Join(d.Log.Dir, folder.Text)
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

// folderName matches what a new folder may be called: "billing", but not "../x" or "2024".
var folderName = lazy.Regexp(`^\pL[\pL\pN_-]*$`)

// checkUndeclaredDomain checks a domain that adr.yaml does not declare. Where it declares
// none, that is a subfolder, which may be new unless it looks like a typing mistake.
func (d *Draft) checkUndeclaredDomain(current []*records.Record) error {
	var known []string
	for _, domain := range d.Log.Config.Domains {
		known = append(known, domain.Key)
	}
	if len(known) == 0 {
		known = d.subfolders(current)
		const shortestTypo = 4 // "api" is near "app", and is still meant
		switch {
		case slices.Contains(known, path.Clean(d.Domain)):
			return nil
		case !folderName().MatchString(d.Domain) || tree.FolderRole(d.Domain) != 0:
			return fmt.Errorf("%q cannot be the name of a folder of records; choose another domain", d.Domain)
		case len(d.Domain) < shortestTypo || suggest.Nearest(d.Domain, known) == "":
			return nil
		}
	}
	return fmt.Errorf("unknown domain %q; %s", d.Domain, suggest.Hint(d.Domain, known))
}

// subfolders returns the folders that hold the records, as seen from the log's own.
func (d *Draft) subfolders(list []*records.Record) []string {
	var names []string
	for _, r := range list {
		name := tree.Relative(d.Log.Dir, FolderOf(r))
		if name != "." && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// FolderOf returns the folder in which a record is filed, whether it is a file or has a folder of its own.
func FolderOf(r *records.Record) string { return path.Dir(NumberedPath(r)) }

func inFolder(list []*records.Record, dir string) []*records.Record {
	return filter(list, func(r *records.Record) bool { return FolderOf(r) == dir })
}
