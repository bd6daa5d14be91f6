#include "gen/generate.h"

#include "gen/isolate.h"

#include <dlfcn.h>
#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// For each file of gen/lua and templates, main.lua first: the size of its bytecode, that, and its path.
static const unsigned char embedded[] = {
#include "templates.inc"
};

// Lua is opened on first use, and apart, so that an application's own Lua is never called in its place.
// clang-format off
#define LUA_FUNCTIONS(X) \
    X(lua_newstate) X(lua_close) X(lua_gc) X(lua_pushcclosure) X(lua_pushlightuserdata) X(lua_pushlstring) X(lua_touserdata) \
    X(lua_tolstring) X(lua_callk) X(lua_pcallk) X(lua_error) X(luaL_loadbufferx) X(luaL_requiref) \
    X(luaopen_base) X(luaopen_string) X(luaopen_table) X(luaopen_math)
// clang-format on

static struct {
#define DECLARE(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    LUA_FUNCTIONS(DECLARE)
    void *library;
    char problem[512];
} lua;

static void open_lua(void)
{
    lua.library = isolate_open(LUA_LIBRARY, NULL);
#define FIND(name) lua.library = lua.library && (*(void **)&lua.name = dlsym(lua.library, #name)) ? lua.library : NULL;
    LUA_FUNCTIONS(FIND)
    if (!lua.library)
        snprintf(lua.problem, sizeof lua.problem, "the generator needs Lua 5.4: %s", dlerror());
}

static void *allocate(void *user, void *block, size_t before, size_t size)
{
    (void)user, (void)before;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

// Runs under lua_pcall, as any step can run out of memory.
static int run_main(lua_State *state)
{
    const struct record *question = lua.lua_touserdata(state, 1);
    // A request makes little garbage, so the first collection is put off.
    lua.lua_gc(state, LUA_GCINC, 1000, 0, 0);
    lua.luaL_requiref(state, LUA_GNAME, lua.luaopen_base, 1);
    lua.luaL_requiref(state, LUA_STRLIBNAME, lua.luaopen_string, 1);
    lua.luaL_requiref(state, LUA_TABLIBNAME, lua.luaopen_table, 1);
    lua.luaL_requiref(state, LUA_MATHLIBNAME, lua.luaopen_math, 1);

    uint32_t size = 0;
    memcpy(&size, embedded, sizeof size);
    if (lua.luaL_loadbufferx(state, (const char *)embedded + sizeof size, size, "main", "b"))
        return lua.lua_error(state);
    lua.lua_pushlstring(state, (const char *)embedded, sizeof embedded);
    lua.lua_pushlstring(state, question->bytes, question->size);
    lua.lua_callk(state, 2, 1, 0, NULL);
    return 1;
}

enum outcome generate(const struct record *question, struct record *answer)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_lua);
    if (!lua.library) {
        record_string(answer, lua.problem);
        return answer->failed ? WITHOUT_MEMORY : WITHOUT_LUA;
    }
    isolate_enter(lua.library);
    lua_State *state = question->failed ? NULL : lua.lua_newstate(allocate, NULL);
    if (!state)
        return WITHOUT_MEMORY;

    lua.lua_pushcclosure(state, run_main, 0);
    lua.lua_pushlightuserdata(state, (void *)question);
    const int status = lua.lua_pcallk(state, 1, 1, 0, 0, NULL);
    size_t size = 0;
    const char *text = lua.lua_tolstring(state, -1, &size);
    record_append(answer, text, size);
    lua.lua_close(state);
    if (status == LUA_ERRMEM || answer->failed)
        return WITHOUT_MEMORY;
    return status == LUA_OK ? GENERATED : REFUSED;
}

uint64_t generator_identity(void)
{
    return XXH3_64bits(embedded, sizeof embedded);
}
