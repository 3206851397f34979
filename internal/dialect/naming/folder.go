package naming

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/outline"
)

// The names of folders, in lower case.
var (
	logFolders = []string{
		"adr", "adrs", "decisions", "decision", "madr",
		"decisionrecords", "architecturedecisions", "architecturedecisionrecords",
	}
	copyFolders        = []string{"versioned_docs", "i18n", "templates", "template", "_templates"}
	changeFolders      = []string{".changeset", ".changesets", ".changes", "changelog.d", "newsfragments"}
	attachmentFolders  = []string{"assets", "images", "img", "media", "diagrams", "attachments"}
	otherSeriesFolders = []string{"rfc", "rfcs", "rfd", "keps", "proposals", "specs", "issues", "tasks"}
	docsFolders        = []string{"doc", "docs", "documentation", "architecture", "gov", "design"}
)

// IsLog reports whether a folder is named like "adr", ".decisions" or "09-architecture-decisions".
func IsLog(name string) bool {
	words := strings.Split(outline.Slug(name), "-")
	last := words[len(words)-1]
	switch last {
	case "records", "record", "log", "logs": // "decision-records"
		return len(words) > 1 && slices.Contains([]string{"decision", "adr"}, words[len(words)-2])
	}
	return slices.Contains(logFolders, last)
}

// IsLinkedLog reports whether a listed file may really be a log's folder: git
// lists a submodule or a link like a file.
func IsLinkedLog(name string) bool { return name == "adr" || name == "adrs" || name == "decisions" }

// HoldsCopies reports whether a folder is named like one of copies of records, as "versioned_docs" is.
func HoldsCopies(name string) bool { return slices.Contains(copyFolders, strings.ToLower(name)) }

// HoldsChanges reports whether a folder is named like one of release notes, as ".changeset" is.
func HoldsChanges(name string) bool { return slices.Contains(changeFolders, strings.ToLower(name)) }

// HoldsAttachments reports whether a folder is named like "assets".
func HoldsAttachments(name string) bool {
	return slices.Contains(attachmentFolders, strings.ToLower(name))
}

// HoldsOtherSeries reports whether a folder is named for other numbered pages, as "rfcs" is.
func HoldsOtherSeries(name string) bool {
	return slices.Contains(otherSeriesFolders, strings.ToLower(name))
}

// HoldsDocs reports whether a folder is named like one that describes the code beside it, as "docs" is.
func HoldsDocs(name string) bool {
	return slices.Contains(docsFolders, strings.ToLower(name)) || strings.HasPrefix(name, ".")
}
