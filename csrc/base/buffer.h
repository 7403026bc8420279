/* Private bytes that grow. A zeroed buffer is empty. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *data;
    size_t len, cap;
} clio_buffer;

static inline bool clio_buffer_reserve(clio_buffer *buffer, size_t more) {
    if (buffer->data && more <= buffer->cap - buffer->len) return true;
    size_t cap = buffer->len + (more > buffer->len ? more : buffer->len) + 256;
    char *data = (char *)realloc(buffer->data, cap);
    if (!data) return false;
    buffer->data = data;
    buffer->cap = cap;
    return true;
}

/* Lengthen the buffer. Returns the new bytes, or NULL if memory ran out. */
static inline void *clio_buffer_grow(clio_buffer *buffer, size_t more) {
    if (!clio_buffer_reserve(buffer, more)) return NULL;
    buffer->len += more;
    return buffer->data + buffer->len - more;
}

static inline bool clio_buffer_add(clio_buffer *buffer, const void *bytes, size_t len) {
    void *room = clio_buffer_grow(buffer, len);
    if (room && len) memcpy(room, bytes, len);
    return room != NULL;
}

static inline void clio_buffer_free(clio_buffer *buffer) {
    free(buffer->data);
    memset(buffer, 0, sizeof *buffer);
}

/* Empty the buffer, keeping its memory unless that is large. */
static inline void clio_buffer_clear(clio_buffer *buffer) {
    if (buffer->cap > (1 << 20)) clio_buffer_free(buffer);
    buffer->len = 0;
}

static inline void clio_buffer_drop_front(clio_buffer *buffer, size_t len) {
    if (len == buffer->len) clio_buffer_clear(buffer);
    else memmove(buffer->data, buffer->data + len, buffer->len -= len);
}
