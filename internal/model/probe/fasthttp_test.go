package probe

import (
	"bufio"
	"bytes"
	"net/http"

	"github.com/valyala/fasthttp"
)

var fasthttpLibrary = library{
	path: "github.com/valyala/fasthttp",
	funcs: funcs{
		"Get": fasthttp.Get, "GetTimeout": fasthttp.GetTimeout, "GetDeadline": fasthttp.GetDeadline, "Post": fasthttp.Post,
	},
	probes: []probe{
		{members: "Get* Post Client.*", run: func(c *call) reading {
			client := new(fasthttp.Client)
			defer client.CloseIdleConnections()
			c.on(client)
			return c.server.received()
		}},
		{members: "HostClient.*", run: func(c *call) reading {
			client := &fasthttp.HostClient{Addr: c.server.host}
			defer client.CloseIdleConnections()
			c.on(client)
			return c.server.received()
		}},
		{members: "RequestCtx.*", run: func(c *call) reading { return c.serveFast(func(ctx *fasthttp.RequestCtx) { c.on(ctx) }) }},
		{members: "Request.*", run: fasthttpPart(func(r *fasthttp.Request) any { return r })},
		{members: "RequestHeader.*", run: fasthttpPart(func(r *fasthttp.Request) any { return &r.Header })},
		{members: "URI.*", run: fasthttpPart(func(r *fasthttp.Request) any { return r.URI() })},
		{members: "Args.*", run: fasthttpPart(func(r *fasthttp.Request) any { return r.URI().QueryArgs() })},
	},
}

// fasthttpPart probes a part of a request: one that has arrived if the result is
// under test, and otherwise one that is then sent.
func fasthttpPart(part func(*fasthttp.Request) any) func(*call) reading {
	return func(c *call) reading {
		if c.argument == noArgument {
			return c.serveFast(func(ctx *fasthttp.RequestCtx) { c.on(part(&ctx.Request)) })
		}
		request := new(fasthttp.Request)
		request.Header.SetMethod(http.MethodPost)
		request.SetRequestURI(c.server.url())
		c.on(part(request))
		c.err = fasthttp.Do(request, nil)
		return c.server.received()
	}
}

// serveFast passes the call's request to a handler, as fasthttp reads it off the wire.
func (c *call) serveFast(handler fasthttp.RequestHandler) reading {
	var wire bytes.Buffer
	if err := c.request().Write(&wire); err != nil {
		c.t.Fatal(err)
	}
	ctx := new(fasthttp.RequestCtx)
	if err := ctx.Request.Read(bufio.NewReader(&wire)); err != nil {
		c.t.Fatal(err)
	}
	handler(ctx)
	header := http.Header{}
	for name, value := range ctx.Response.Header.All() {
		header.Add(string(name), string(value))
	}
	return readResponse(header)
}
