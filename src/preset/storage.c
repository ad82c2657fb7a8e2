/* How each texture is stored: by its own keys, those of `output`, and its file's name. */
#include "codec/bc4_kernel.h"
#include "preset/loader.h"

static void follow(int *own, int outputs) {
    *own = *own == FXB_AS_OUTPUT ? outputs : *own;
}

/* A texture of several channels is passed over by a setting that is for every texture. */
static fxb_status settle_compression(const fxb_output_params *output, const cJSON *object,
                                     fxb_preset_texture *texture, fxb_error *error) {
    fxb_storage_params *storage = &texture->storage;
    const bool is_own =
        storage->compress != FXB_AS_OUTPUT && !cJSON_IsRaw(fxb_json_member(object, "compress"));
    follow(&storage->compress, output->compress);
    texture->left_uncompressed = storage->compress == FXB_COMPRESS_BC4 && texture->type->several_channels;
    if (texture->left_uncompressed && is_own) {
        return FXB_REFUSE(error, "bc4 holds one channel, so it cannot compress a %s texture",
                          texture->type->name);
    }
    storage->compress = texture->left_uncompressed ? FXB_COMPRESS_NONE : storage->compress;
    storage->bits = storage->compress == FXB_COMPRESS_BC4 ? FXB_U8 : storage->bits;
    return FXB_OK;
}

static fxb_status settle_storage(const fxb_preset *preset, fxb_storage_params *storage, fxb_error *error) {
    const fxb_output_params *output = &preset->keys.output;
    const char *name = preset->file ? preset->file : output->name;
    const bool bc4 = storage->compress == FXB_COMPRESS_BC4;
    int chosen = storage->format;
    follow(&chosen, output->format);
    follow(&chosen, bc4 ? FXB_FORMAT_DDS : FXB_FORMAT_PNG);
    fxb_format format = (fxb_format)chosen;
    if (fxb_format_of_path(name, &format) && storage->format != FXB_AS_OUTPUT &&
        storage->format != (int)format) {
        return FXB_REFUSE(error, "the format is %s, but the name \"%s\" asks for another",
                          fxb_word_of(FXB_FORMAT_WORDS, storage->format).text, name);
    }
    storage->format = (int)format;
    follow(&storage->gamma_chunk, output->gamma_chunk);
    follow(&storage->mipmaps, output->mipmaps);
    follow(&storage->max_size, output->max_size);
    follow(&storage->power_of_two, output->power_of_two);
    follow(&storage->budget, output->budget);
    if (storage->write && bc4 && !fxb_format_is_for_gpu(format)) {
        return FXB_REFUSE(error, "bc4 needs the format dds or ktx2, not %s",
                          fxb_word_of(FXB_FORMAT_WORDS, format).text);
    }
    if (storage->write && bc4 && storage->max_size && storage->max_size < FXB_BC4_SIDE) {
        return FXB_REFUSE(error, "bc4 needs a max_size of at least %d", FXB_BC4_SIDE);
    }
    fxb_depth depth = (fxb_depth)storage->bits;
    const fxb_status fit = fxb_format_fit(format, storage->mipmaps, &depth, error);
    storage->bits = (int)depth;
    return storage->write ? fit : FXB_OK;
}

fxb_status fxb_loader_settle_storage(fxb_loader *loader, const cJSON *object, fxb_preset_texture *texture) {
    FXB_TRY(settle_compression(&loader->preset->keys.output, object, texture, loader->error));
    return settle_storage(loader->preset, &texture->storage, loader->error);
}
