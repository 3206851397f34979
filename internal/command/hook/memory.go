package hook

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/adrvet/adrvet/internal/command/workspace"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A memory is the facts that one conversation has been told. Each is an empty
// file, so hooks that run at the same time need no lock to tell it only once.
//
// Where nothing can be kept, every fact is news: a repeat does less harm than silence.
type memory struct{ dir string } // "" if there is none

// recall returns the memory of an event's conversation, which lies outside the repository at root.
func recall(root, agent string, e event) memory {
	if e.Session == "" {
		return memory{}
	}
	var homes []string
	if cache, err := os.UserCacheDir(); err == nil {
		homes = append(homes, filepath.Join(cache, "adrvet"))
	}
	homes = append(homes, filepath.Join(os.TempDir(), fmt.Sprint("adrvet-", os.Getuid())))
	for _, home := range homes {
		conversations := filepath.Join(home, "hooks")
		inWorkTree := filepath.IsLocal(tree.Relative(workspace.Real(root), workspace.Real(home)))
		if !inWorkTree && makePrivate(home) && makePrivate(conversations) {
			return memory{dir: filepath.Join(conversations, digest(agent, e.Session, e.Subagent))}
		}
	}
	return memory{}
}

// makePrivate makes a folder, and reports whether it is the user's own. The temporary folder is shared.
func makePrivate(dir string) bool {
	if os.MkdirAll(dir, 0o700) != nil {
		return false
	}
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && os.Chmod(dir, 0o700) == nil // only its owner may
}

func digest(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return fmt.Sprintf("%x", sum[:16])
}

// learn notes a fact, and reports whether it is news.
func (m memory) learn(fact string) bool {
	if m.dir == "" || os.MkdirAll(m.dir, 0o700) != nil {
		return true
	}
	f, err := os.OpenFile(filepath.Join(m.dir, digest(fact)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		_ = f.Close() // nothing was written
	}
	return !errors.Is(err, fs.ErrExist)
}

func (m memory) knows(fact string) bool {
	if m.dir == "" {
		return false
	}
	_, err := os.Lstat(filepath.Join(m.dir, digest(fact)))
	return err == nil
}

// firstCommit returns the commit at which the conversation and its subagents began, given the one that they are at.
// It lies beside the facts, since it outlasts a compaction.
func (m memory) firstCommit(key, head string) string {
	if m.dir == "" {
		return head
	}
	file := filepath.Join(filepath.Dir(m.dir), key)
	if first, err := os.ReadFile(file); err == nil && len(first) == len(head) {
		return string(first)
	}
	_ = os.WriteFile(file, []byte(head), 0o600) // at worst, only uncommitted edits count
	return head
}

func (m memory) forget() {
	if m.dir != "" {
		_ = os.RemoveAll(m.dir) // at worst, a fact is not given again
	}
}

// prune forgets the other conversations that have learnt nothing for a month.
func (m memory) prune() {
	if m.dir == "" {
		return
	}
	const month = 30 * 24 * time.Hour
	conversations := filepath.Dir(m.dir)
	entries, _ := os.ReadDir(conversations) // a later start will try again
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > month {
			memory{dir: filepath.Join(conversations, entry.Name())}.forget()
		}
	}
}
