package site

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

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

// page names a page after some words, in letters that suit every file system and address.
// If they do not tell it from others, it gains a digest of its identity, which stays the same as the log grows.
func (taken names) page(words, identity string) string {
	const longest = 100
	slug := outline.Slug(words)
	stem := strings.Map(asciiOnly, slug)
	stem = stem[:min(len(stem), longest)]
	name := stem + ".html"
	for needsMore := stem != slug || stem == ""; needsMore || taken[name]; needsMore = false {
		identity = digest([]byte(identity))
		name = stem + "-" + identity + ".html"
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
