package dap

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/google/go-dap"
)

// A connection reads a client's requests, and writes it numbered messages.
type connection struct {
	incoming <-chan incoming
	deferred []incoming // those that came during a motion
	out      io.Writer
	seq      int
	closed   bool
	failure  error // the first, of reading or writing
}

// incoming is a request, perhaps one that could not be decoded, or else why there are no more.
type incoming struct {
	request dap.RequestMessage
	problem error
	end     error
}

// readAll starts the goroutine that reads requests, until there are no more or done is closed.
func readAll(in io.Reader, done <-chan struct{}) <-chan incoming {
	requests := make(chan incoming)
	go func() {
		reader := bufio.NewReader(in)
		for {
			next := read(reader)
			select {
			case requests <- next:
			case <-done:
				return
			}
			if next.end != nil {
				return
			}
		}
	}()
	return requests
}

func read(reader *bufio.Reader) incoming {
	content, err := dap.ReadBaseMessage(reader)
	if err != nil {
		return incoming{end: err}
	}
	message, err := dap.DecodeProtocolMessage(content)
	if request, ok := message.(dap.RequestMessage); ok && err == nil {
		return incoming{request: request}
	}
	var plain dap.Request
	if json.Unmarshal(content, &plain) != nil || plain.Type != "request" {
		return incoming{end: errors.New("it is not a request")}
	}
	if _, unknown := errors.AsType[*dap.DecodeProtocolMessageFieldError](err); unknown {
		err = nil
	}
	return incoming{request: &plain, problem: err}
}

func (c *connection) next() incoming {
	if len(c.deferred) == 0 {
		return <-c.incoming
	}
	first := c.deferred[0]
	c.deferred = c.deferred[1:]
	return first
}

// endInput closes the connection, for the reason that no more can be read.
func (c *connection) endInput(reason error) {
	c.closed = true
	if !errors.Is(reason, io.EOF) && c.failure == nil {
		c.failure = fmt.Errorf("cannot read a message of the Debug Adapter Protocol: %w", reason)
	}
}

func (c *connection) send(message dap.Message, header *dap.ProtocolMessage, kind string) {
	c.seq++
	header.Seq, header.Type = c.seq, kind
	if c.failure == nil {
		c.failure = dap.WriteProtocolMessage(c.out, message)
		c.closed = c.closed || c.failure != nil
	}
}

// respond always returns nil, so that a handler can end with it.
func (c *connection) respond(to dap.RequestMessage, response dap.ResponseMessage) error {
	request := to.GetRequest()
	header := response.GetResponse()
	header.RequestSeq = request.Seq
	header.Command = request.Command
	header.Success = header.Message == ""
	c.send(response, &header.ProtocolMessage, "response")
	return nil
}

func (c *connection) refuse(request *dap.Request, err error) {
	// A message's format is a template, so the text goes in as a variable.
	details := &dap.ErrorMessage{
		Id:        1,
		Format:    "{_text}",
		Variables: map[string]string{"_text": err.Error()},
		ShowUser:  request.Command == "launch",
	}
	_ = c.respond(request, &dap.ErrorResponse{Response: dap.Response{Message: err.Error()}, Body: dap.ErrorResponseBody{Error: details}})
}

func (c *connection) notify(name string, event dap.EventMessage) {
	header := event.GetEvent()
	header.Event = name
	c.send(event, &header.ProtocolMessage, "event")
}
