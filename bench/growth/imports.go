package main

import (
	"fmt"
)

// A language is how to write a source file. Each format gets the number of a folder, and that of a file.
type language struct {
	settings           repository
	file, head, useOne string
	folder             string // a file that each folder needs, if any, which lists the folder's files
}

var (
	python = language{file: "src/p%d/f%d.py", head: "# Part %d, file %d\nimport os\n", useOne: "from p%d import f%d\n"}

	typeScript = language{
		settings: repository{"tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`},
		file:     "src/p%d/f%d.ts",
		head:     "// Part %d, file %d\nimport 'node:os'\n",
		useOne:   "import '@/p%d/f%d'\n",
	}
	java = language{
		file:   "src/p%d/F%d.java",
		head:   "package shop.p%[1]d;\nclass F%[1]d_%[2]d {}\n",
		useOne: "import shop.p%[1]d.*;\nclass Uses%[1]d { F%[1]d_%[2]d field; }\n",
	}
	cSharp = language{
		file:   "src/p%d/F%d.cs",
		head:   "namespace Shop.P%[1]d;\nclass F%[1]d_%[2]d {}\n",
		useOne: "using Shop.P%[1]d;\nclass Uses%[1]d { F%[1]d_%[2]d field; }\n",
	}
	rust = language{
		settings: repository{"Cargo.toml": "[package]\nname = \"shop\"\n", "src/lib.rs": ""},
		file:     "src/p%d/f%d.rs",
		head:     "// Part %d, file %d\nuse std::fs;\n",
		useOne:   "use crate::p%d::f%d;\n",
		folder:   "src/p%d/mod.rs",
	}
	golang = language{
		settings: repository{"go.mod": "module example.com/shop\n"},
		file:     "src/p%d/f%d.go",
		head:     "package p%d // file %d\n",
		useOne:   "import _ \"example.com/shop/src/p%d\" // for file %d\n",
	}
)

// importLines has a line of each kind that reads the import graph.
const importLines = `forbid import ./src/p1 in src
forbid dependency ./src/p0 in src
limit imports to ./src in each src/*
layers src/p2 > src/p*1 > src/p0
forbid cycles among src/*`

// layered has n files, ten to a folder. Each imports from two folders that have lower numbers.
func (l language) layered(files repository, n int) []string {
	files["docs/adr/0001-layers.md"] = recordWithLines(1, importLines)
	for name, text := range l.settings {
		files[name] = text
	}
	for folder := range n / 10 {
		for i := range 10 {
			code := fmt.Sprintf(l.head, folder, i) + fmt.Sprintf(l.useOne, folder/2, i) + fmt.Sprintf(l.useOne, folder/3, i)
			files[fmt.Sprintf(l.file, folder, i)] = code
		}
		if l.folder != "" {
			files[fmt.Sprintf(l.folder, folder)] = numbered("mod f%d;\n", 10)
			files["src/lib.rs"] += fmt.Sprintf("mod p%d;\n", folder)
		}
	}
	return []string{"check"}
}

// oneLongCycle has each of n files import the next, and the last one the first.
func oneLongCycle(files repository, n int) []string {
	files["docs/adr/0001-cycles.md"] = recordWithLines(1, "forbid cycles among src/*")
	for i := range n {
		files[fmt.Sprintf("src/f%d.ts", i)] = fmt.Sprintf("import './f%d'\n", (i+1)%n)
	}
	return []string{"check"}
}
