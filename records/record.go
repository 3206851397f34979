package records

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Record is one decision record.
type Record struct {
	Name            // what its file name says
	Path     string // slash-separated, relative to the repository root
	Log      *Log
	Archived bool // it lies in an archive folder
	Shared   bool // it is one section of a file that holds the whole log

	// The rest is what its text says.
	File       *source.File
	Body       source.Span // the text after the frontmatter
	Front      *node.Value // the frontmatter, or the whole of a TOML record
	Fields     []Field     // from the frontmatter, then from labels
	Problems   []node.Problem
	Unreadable bool // its fields are unknown, so rules claim nothing about them

	Title    string
	Heading  contract.Word // the title as written, with any number
	Date     string        // YYYY-MM-DD where it can be read, else as written
	Status   Status        // what it says of itself; see also Outcome and Standing
	Declared []Declaration
	Edges    []*Edge
	Incoming []*Edge

	previous   Status        // what the last status change replaced
	body       *body         // nil until the record is read
	written    []Edge        // before they were linked
	paragraphs []source.Span // text that may state a relation, outside any field
}

// A Field is a frontmatter key, a header label or a section named like one.
type Field struct {
	Key   string // normalised by [Key], with aliases applied
	Name  string // as written
	Pos   token.Position
	Value *node.Value // of a label, its text as it stands in the file
	Label bool
}

// Key normalises a field's name: "Superseded by" and "superseded-by" are "superseded_by".
func Key(name string) string { return lexicon.Normalize(name) }

// Field returns the first field with that name, however it is spelt, or nil.
func (r *Record) Field(name string) *Field {
	key := Key(name)
	for i := range r.Fields {
		if r.Fields[i].Key == key {
			return &r.Fields[i]
		}
	}
	return nil
}

// Get returns the value of the first field with that name, or nil.
func (r *Record) Get(name string) *node.Value {
	if f := r.Field(name); f != nil {
		return f.Value
	}
	return nil
}

// Pos returns the position of the first of the named fields that the record
// has, or else of the record itself.
func (r *Record) Pos(names ...string) token.Position {
	for _, name := range names {
		f := r.Field(name)
		if f == nil {
			continue
		}
		if f.Value.Is(node.Scalar) {
			return f.Value.Pos
		}
		return f.Pos
	}
	if r.Shared {
		return r.File.Pos(r.Body.Start)
	}
	return source.Start(r.Path)
}

// Contract returns the contract that the record declares.
func (r *Record) Contract() string {
	if declared := strings.ToLower(r.Front.Get("contract").String()); strings.HasPrefix(declared, "adr/") {
		return declared
	}
	return contract.V0
}

// Typed reports whether adr/v1 governs the record: it and its log both declare it.
func (r *Record) Typed() bool { return r.Log.Typed() && r.Contract() == contract.V1 }

// Kind returns a typed record's declared kind, or nil.
func (r *Record) Kind() *contract.Kind {
	if !r.Typed() {
		return nil
	}
	return r.Log.Config.Kind(r.Front.Get("kind").String())
}

// Verb returns what a typed decision does, or "".
func (r *Record) Verb() string {
	if kind := r.Kind(); kind == nil || kind.Verb == "forbidden" {
		return ""
	}
	return r.Front.Get("verb").String()
}

// Capabilities returns the capabilities that a typed record names. "*" is all of them.
func (r *Record) Capabilities() []string {
	if !r.Typed() {
		return nil
	}
	return r.Front.Get("capability").Strings()
}

// Covers reports whether the record is about a capability.
func (r *Record) Covers(capability string) bool {
	return slices.ContainsFunc(r.Capabilities(), func(c string) bool { return c == capability || c == "*" })
}

// Imported reports whether the record was moved from v0 to v1, and may have gaps.
func (r *Record) Imported() bool { return r.Front.Get("imported") != nil }

func (r *Record) String() string { return r.ID }

// IDs returns the id of each record.
func IDs(list []*Record) []string {
	ids := make([]string, len(list))
	for i, r := range list {
		ids[i] = r.ID
	}
	return ids
}
