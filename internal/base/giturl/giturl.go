// Package giturl reads the address of a git repository, and keeps its credentials out of sight.
package giturl

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// schemes are git's ordinary transports. Any other makes git run a helper, or a command that the address names.
var schemes = []string{"https", "http", "ssh", "git", "file"}

var (
	withScheme = lazy.Regexp(`^([^/:]*)://(?:.*@)?(.*)$`)      // https://user@example.com/acme/x.git
	likeSCP    = lazy.Regexp(`^(?:[^/]*@)?([^/:@]{2,}):(.*)$`) // git@example.com:acme/x.git
)

// Check says why an address must not be given to git. Its error does not repeat the address.
func Check(address string) error {
	scheme, _, hasScheme := strings.Cut(address, "://")
	beforePath, _, _ := strings.Cut(address, "/")
	namesHelper := strings.Contains(beforePath, "::") && !strings.Contains(beforePath, "[")
	switch {
	case address == "":
		return errors.New("is empty")
	case strings.ContainsFunc(address, unicode.IsControl):
		return errors.New("holds a control character")
	case strings.HasPrefix(address, "-") || strings.HasPrefix(location(address), "-") || strings.Contains(address, "://-"):
		return errors.New("looks like an option")
	case !hasScheme && strings.Contains(beforePath[:max(0, strings.LastIndexByte(beforePath, '@'))], ":"):
		return errors.New("has a password, and must then begin with https://")
	case namesHelper || (hasScheme && !slices.Contains(schemes, scheme)):
		return fmt.Errorf("must be a folder, or use one of %s", strings.Join(schemes, ", "))
	}
	return nil
}

// IsFolder reports whether git takes an address as a path on this machine.
func IsFolder(address string) bool {
	return !withScheme().MatchString(address) && !likeSCP().MatchString(address)
}

// location returns an address without its scheme and user: "example.com/acme/x.git".
func location(address string) string {
	if m := withScheme().FindStringSubmatch(address); m != nil {
		withoutQuery, _, _ := strings.Cut(m[2], "?")
		return withoutQuery
	}
	if m := likeSCP().FindStringSubmatch(address); m != nil {
		return m[1] + "/" + strings.TrimPrefix(m[2], "/")
	}
	return filepath.ToSlash(address)
}

// Identity is the same for every way to reach one repository: "example.com/acme/x".
func Identity(address string) string {
	return path.Clean(strings.TrimSuffix(path.Clean(location(address)), ".git"))
}

var (
	// All before the last "@" goes, since a token may stand for the user, and a password may hold any sign.
	login      = lazy.Regexp(`(?i)(?:https?|ftps?)://(\S+)@|://[^\s/:@]*:([^\s/\d]\S*|[^\s/]+)@`)
	queryValue = lazy.Regexp(`://[^\s?]+\?([^\s'"]+)`)
)

// secrets returns the credentials in the URLs of a text.
func secrets(text string) []string {
	var found []string
	for _, m := range login().FindAllStringSubmatch(text, -1) {
		found = append(found, m[1]+m[2])
	}
	for _, m := range queryValue().FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}

// Mask stars out the credentials in the URLs of a text. Its length stays, and so do the columns in it.
func Mask(text string) string {
	for _, secret := range secrets(text) {
		stars := strings.Repeat("*", len(secret))
		text = strings.ReplaceAll(text, secret+"@", stars+"@")
		text = strings.ReplaceAll(text, "?"+secret, "?"+stars)
	}
	return text
}

// Scrub is [Mask] for what git says about an address, in which a part of the credentials may stand alone.
func Scrub(text, address string) string {
	const shortest = 4 // fewer letters are part of any sentence
	text = Mask(text)
	isSeparator := func(r rune) bool { return strings.ContainsRune(":@/&=", r) }
	for _, secret := range secrets(address) {
		decoded, _ := url.PathUnescape(secret) // "" if it is not escaped as it should be
		for part := range strings.FieldsFuncSeq(secret+":"+decoded, isSeparator) {
			if len(part) >= shortest {
				text = strings.ReplaceAll(text, part, "****")
			}
		}
	}
	return text
}

// Public returns an address without its credentials.
func Public(address string) string {
	for _, secret := range secrets(address) {
		address = strings.NewReplacer("://"+secret+"@", "://", ":"+secret+"@", "@", "?"+secret, "").Replace(address)
	}
	return address
}

// Within returns what follows a repository's name in the URL of one of its pages. The host may
// differ if the owner is the same, since a forge has several: one for ssh, one for raw files.
func Within(page, address string) (rest string, ok bool) {
	if IsFolder(address) {
		return "", false
	}
	name := Identity(address)
	if _, withoutHost, _ := strings.Cut(name, "/"); strings.Contains(withoutHost, "/") {
		name = withoutHost
	}
	for at := range len(page) - len(name) - 1 {
		end := at + 1 + len(name)
		rest, isWhole := strings.CutPrefix(strings.TrimPrefix(page[end:], ".git"), "/")
		if page[at] == '/' && isWhole && strings.EqualFold(page[at+1:end], name) {
			return rest, true
		}
	}
	return "", false
}
