package bridge

import (
	"context"
	"encoding/json"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

type (
	// Compiled is a module that Lean has accepted.
	Compiled = build.Compiled
	// BuildError is Lean's refusal of a file.
	BuildError = build.Error
)

// Compile builds the file at an absolute path, and returns the user's modules that it imports and then its own.
func (b *Bridge) Compile(ctx context.Context, path string) ([]Compiled, error) {
	module, err := b.builder.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return b.builder.Compile(ctx, module)
}

// Ask runs a Lean source that defines `answer : Json → IO Json`, and that may import some modules while it runs.
// The request goes to it as JSON, and what it returns is decoded into reply.
func (b *Bridge) Ask(ctx context.Context, source string, modules []Compiled, request, reply any) error {
	requestJSON, err := json.Marshal(request)
	if err != nil {
		return err
	}
	replyJSON, err := b.builder.Ask(ctx, source, modules, requestJSON)
	if err != nil {
		return err
	}
	return json.Unmarshal(replyJSON, reply)
}
