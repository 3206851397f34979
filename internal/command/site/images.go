package site

// This file decides which images a page may show.

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// mostInline is how many bytes of SVG one page may hold.
const mostInline = 16 << 20

// An image is one of the repository's, ready to be shown.
type image struct {
	address string
	data    []byte // to be copied to that address; nil if the address holds it
	err     error
}

func (t *targets) Image(link string) string {
	file := t.imageMeantBy(link)
	found := t.prepared.Get(file, func() image { return t.prepare(file) })
	switch {
	case found.err != nil:
	case found.data != nil:
		t.images[found.address] = found.data
	default:
		t.inline += len(found.address)
		if t.inline > mostInline {
			found = image{err: errors.New("the page has too much SVG")}
		}
	}
	if found.err != nil {
		t.notes = append(t.notes, fmt.Sprintf("%s: left out the image %s: %s", t.from.Path, link, disk.Cause(found.err)))
	}
	return found.address
}

// imageMeantBy also looks where Antora, Docusaurus and Sphinx do, starting from each folder above the record.
func (t *targets) imageMeantBy(link string) string {
	repo := t.snap.Repo()
	if repo.Has(t.pathOf(link)) || strings.Contains(link, "..") {
		return t.pathOf(link)
	}
	for dir := range tree.Enclosing(path.Dir(t.from.Path)) {
		for _, inner := range []string{".", "images", "static"} {
			if file := path.Join(dir, inner, link); repo.Has(file) {
				return file
			}
		}
	}
	return t.pathOf(link)
}

func (s *site) prepare(file string) image {
	data, err := s.readImage(file)
	if err != nil {
		return image{err: err}
	}
	if extension := strings.ToLower(path.Ext(file)); extension != ".svg" {
		return image{address: tree.SitePrefix + digest(data) + extension, data: data}
	}
	if err := checkSVG(data); err != nil {
		return image{err: err}
	}
	// In an img element, a browser lets it run and fetch nothing. As a file of the site, it could be opened alone.
	return image{address: "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(data)}
}

// readImage reads an image that the repository lists. A link must lead to another such, or it could publish any file.
func (s *site) readImage(file string) ([]byte, error) {
	if !s.snap.Repo().Has(file) {
		return nil, errors.New("it is not a file of the repository")
	}
	root, err := filepath.EvalSymlinks(s.snap.Root)
	if err != nil {
		return nil, err
	}
	name, err := disk.Resolve(root, filepath.Join(root, file))
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	target := tree.Relative(root, name)
	isImage := tree.IsImage(target) && info.Mode().IsRegular() && strings.EqualFold(path.Ext(file), path.Ext(target))
	switch {
	case !isImage || !s.snap.Repo().Has(target):
		return nil, errors.New("it is not one of the repository's images")
	case s.forbidden[file] != nil || s.forbidden[target] != nil:
		return nil, errors.New("it has text that a constraint forbids")
	case info.Size() > disk.MaxSource:
		return nil, disk.TooLarge(disk.MaxSource)
	}
	return os.ReadFile(name)
}

// checkSVG refuses a drawing that holds a script. A sanitiser of HTML would spoil those that do not.
func checkSVG(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // markup is ASCII
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return errors.New("it is not plain XML")
		}
		if element, ok := token.(xml.StartElement); ok && mayRun(element) {
			return errors.New("it holds a script")
		}
	}
}

func mayRun(element xml.StartElement) bool {
	if slices.Contains([]string{"script", "iframe", "object", "embed"}, strings.ToLower(element.Name.Local)) {
		return true
	}
	return slices.ContainsFunc(element.Attr, func(a xml.Attr) bool {
		value := strings.ToLower(strings.Join(strings.Fields(a.Value), ""))
		return strings.HasPrefix(strings.ToLower(a.Name.Local), "on") || strings.Contains(value, "javascript:")
	})
}
