package main

import "testing"

const rules = "docs/adr/0001-rules.md"

// constrain replaces the example with a small module, whose one record has a block with these lines.
func (p *project) constrain(lines string) {
	p.Helper()
	for _, name := range []string{"docs", "sms", "track"} {
		p.remove(name)
	}
	p.write("main.go", "package main\n\nimport \"example.com/parcel/api\"\n\nfunc main() { api.Serve() }\n")
	p.write("api/api.go", "package api\n\nimport \"example.com/parcel/app\"\n\nfunc Serve() { app.Run() }\n")
	p.write("app/app.go", "package app\n\nimport \"example.com/parcel/store\"\n\nfunc Run() { store.Open() }\n")
	p.write("store/store.go",
		"package store\n\nconst Size = 1\n\ntype Disk struct{}\n\nfunc Open() {}\n\nfunc Wipe() {}\n")
	p.write("port/port.go", "package port\n\ntype Closer interface{ Close() }\n")
	p.write("web/page.html", "<script src=\"https://cdn.example.com/x.js\"></script>\n")
	p.write(rules, "# Rules\n\nStatus: Accepted\n\n```adrvet\n"+lines+"\n```\n")
}

func TestEditingOnlyABlockChangesACachedResult(t *testing.T) {
	const kept = "forbid use ./store.Wipe"
	const broken = `forbid use ./store.Open
forbid import ./store in app
forbid dependency ./store in main.go
forbid text "cdn.example.com"
require value ./store.Size = 2
require members ./port.Closer = Close, Flush
require implements ./store.Disk ./port.Closer
require use ./store.Wipe
forbid use ./store.Wpie`
	underEachDriver(t, func(p *project) {
		p.constrain(kept)
		p.passes()
		p.replace(rules, kept, broken)
		p.expect(0,
			"app/app.go:5:14: error: this uses ./store.Open",
			"app/app.go:3:8: error: this imports example.com/parcel/store",
			"(example.com/parcel/api → example.com/parcel/app → example.com/parcel/store)",
			"web/page.html:1:22: error:",
			"store/store.go:3:7: error: Size is 1",
			"(missing Flush)",
			"Disk does not implement Closer",
			"nothing uses ./store.Wipe",
			"./store.Wpie does not exist")
		p.replace(rules, broken, kept)
		p.passes()
	})
}

// None of these edits is to a file that the driver knows the reporting package to depend on.
func TestEditElsewhereChangesACachedVerdict(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.constrain("require implements ./store.Disk ./port.Closer\nrequire use ./store.Wipe\nforbid use ./store.Size")
		p.write("store/close.go", "package store\n\nfunc (Disk) Close() {}\n")
		p.write("tool/tool.go", "package tool\n\nimport \"example.com/parcel/store\"\n\nvar _ = store.Wipe\n")
		p.write("app/odd.go", "//go:build odd\n\npackage app\n\nimport \"example.com/parcel/store\"\n\nvar _ = store.Open\n")
		p.passes()
		p.replace("port/port.go", "Close()", "Flush()")
		p.replace("tool/tool.go", "store.Wipe", "store.Open")
		p.expect(0, "it lacks Flush", "nothing uses ./store.Wipe")
		p.replace("app/odd.go", "store.Open", "store.Size")
		p.expect(0, "app/odd.go:7:9: error: this uses ./store.Size")
	})
}

func TestANarrowRunHidesNothingFromTheNext(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.constrain("forbid use ./store.Open\nforbid text \"cdn.example.com\"")
		p.write("api/more.go", "package api\n\nimport _ \"example.com/parcel/tested\"\n")
		p.write("tested/tested.go", "package tested\n\nimport \"example.com/parcel/store\"\n\nvar _ = store.Open\n")
		p.write("tested/tested_test.go", "package tested\n")
		p.remove("main.go") // so that api, which cmd imports, is the anchor
		p.write("cmd/main.go", "package main\n\nimport \"example.com/parcel/api\"\n\nfunc main() { api.Serve() }\n")
		p.run(append(p.driver.command(p), "./cmd/...")...)
		p.expect(0, "app/app.go", "tested/tested.go", "web/page.html")
	})
}

func TestAFolderThatGoModIgnoresIsStillChecked(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.constrain("forbid use ./store.Wipe\nrequire file SECURITY.md")
		p.remove("main.go")
		p.write("go.mod", "module example.com/parcel\n\ngo 1.25\n\nignore ./aged\n")
		p.write("aged/aged.go", "package aged\n\nimport \"example.com/parcel/store\"\n\nvar _ = store.Wipe\n")
		p.expect(0, "SECURITY.md", "aged/aged.go:5:9: error: this uses ./store.Wipe")
	})
}

// No driver knows of these files, but for the one that lacks what each must have.
func TestEditInAnotherLanguageChangesACachedVerdict(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.constrain(`forbid use console.log
forbid code "debugger" "go func"
limit modules to view
require setting private = true in web/package.json
require code "func Open" in each store/*.go`)
		p.write("web/app.js", "start()\n")
		p.write("web/package.json", `{"private": true, "dependencies": {"view": "19"}}`)
		p.passes()
		p.replace("web/app.js", "start()", "debugger; console.log(1)")
		p.replace("web/package.json", `true, "dependencies": {"view"`, `false, "dependencies": {"other"`)
		p.expect(0, `has "debugger"`, "uses console.log", "sets private to false", "requires other")
		p.write("store/more.go", "package store\n\nfunc init() { go func() {}() }\n")
		p.expect(0, `store/more.go:1:1: error: nothing in store/more.go has "func Open"`, "store/more.go:3:15: error")
	})
}

// A driver knows of none of these files but the last, which the reporting package does not import.
func TestAnEditOfTheImportGraphChangesACachedVerdict(t *testing.T) {
	underEachDriver(t, func(p *project) {
		p.constrain("forbid import ./ui/db in ui/pages\nforbid dependency redis in jobs/run.py\nlayers port > store")
		p.write("ui/tsconfig.json", `{"compilerOptions": {"paths": {"@data": ["./api/index.ts"]}}}`)
		p.write("ui/pages/home.ts", "import '@data'\n")
		p.write("ui/api/index.ts", "")
		p.write("ui/db/index.ts", "")
		p.write("jobs/run.py", "import cache\n")
		p.write("jobs/cache.py", "import json\n")
		p.write("store/more.go", "package store\n\nimport _ \"example.com/parcel/util\"\n")
		p.write("util/util.go", "package util\n")
		p.passes()
		p.replace("ui/tsconfig.json", "./api/", "./db/")
		p.expect(0, "ui/pages/home.ts:1:8: error: this imports @data (ui/db/index.ts)")
		p.replace("ui/tsconfig.json", "./db/", "./api/")
		p.replace("jobs/cache.py", "json", "redis")
		p.expect(0, "jobs/run.py:1:8: error: this depends on redis")
		p.replace("jobs/cache.py", "redis", "json")
		p.write("util/util.go", "package util\n\nimport _ \"example.com/parcel/port\"\n")
		p.expect(0, "store/more.go:3:10: error: this depends on example.com/parcel/port")
	})
}
