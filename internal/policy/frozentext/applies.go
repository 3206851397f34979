package frozentext

import (
	"path"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/records"
)

// OptedIn reports whether adr.yaml freezes the records that have no kind.
func OptedIn(c *contract.Config) bool { return c.Policy.Frozen != nil || c.Lint.Level("frozen") != "" }

// Freezes reports whether any record of a log may be frozen.
func Freezes(log *records.Log) bool {
	c := log.Config
	hasFrozenKind := slices.ContainsFunc(c.Kinds, func(k *contract.Kind) bool { return k.Frozen })
	byContract := log.Typed() && hasFrozenKind && !c.Lint.Drops("frozen")
	return c.Lint.Level("frozen") != "off" && (byContract || OptedIn(c))
}

// IsFrozen reports whether a record, once decided, may not be rewritten.
func IsFrozen(r *records.Record) bool {
	if kind := r.Kind(); kind != nil {
		return Freezes(r.Log) && kind.Frozen
	}
	return Freezes(r.Log) && OptedIn(r.Log.Config)
}

// FollowsFile reports whether [MovedFolders] lets a path that is gone give way to one that exists.
func FollowsFile(old, now string) bool {
	isFilePath := func(text string) bool { return filePath().FindString(text) == text }
	return isFilePath(old) && isFilePath(now) && path.Base(old) == path.Base(now)
}
