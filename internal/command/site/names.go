package site

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// The pages that every site may have.
const (
	FrontPage        = "index.html"
	lineagePage      = "lineage.html"
	codePage         = "code.html"
	capabilitiesPage = "capabilities.html"
	findingsPage     = "findings.html"
)

// names is the files' names that are in use.
type names map[string]bool

func newNames() names {
	return names{FrontPage: true, lineagePage: true, codePage: true, capabilitiesPage: true, findingsPage: true}
}

// prefixesOf returns what the names of each log's pages begin with: the folder that it governs, if it alone does.
// So a link to a record outlasts its move to the archive and, at the root, a new log below.
func prefixesOf(logs []*records.Log) map[*records.Log]string {
	governing := map[string]int{}
	for _, log := range logs {
		governing[log.Root]++
	}
	prefixes := map[*records.Log]string{}
	for _, log := range logs {
		prefix := log.Root
		if len(logs) == 1 {
			prefix = ""
		} else if governing[log.Root] > 1 {
			prefix = log.Dir
		}
		for part := log; part != nil; part = part.Archive {
			prefixes[part] = prefix
		}
	}
	return prefixes
}

// page names a page after some words, in letters that suit every file system and address.
// If they do not tell it from others, it gains a digest of its identity, which stays the same as the log grows.
func (taken names) page(words, identity string) string {
	const longest = 100
	slug := outline.Slug(words)
	stem := strings.Map(asciiOnly, slug)
	stem = stem[:min(len(stem), longest)]
	name := stem + ".html"
	isEnough := stem == slug && stem != ""
	for !isEnough || taken[name] {
		identity = digest([]byte(identity))
		name = stem + "-" + identity + ".html"
		isEnough = true
	}
	taken[name] = true
	return name
}

func asciiOnly(r rune) rune {
	if r > '~' {
		return -1
	}
	return r
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}
