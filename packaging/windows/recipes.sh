# shellcheck shell=bash disable=SC2154,SC2031 # build-libraries sets the variables and has the helpers.
# One function for each library. It runs in an empty folder, and installs into $prefix. The packages
# take whichever DLLs the game uses, with their licences, so a new library needs only its recipe.
# Slow ones come first, so that no core is idle at the end.

# LGPL, with only what the songs and videos of other games' packs need, and what writes an MP4.
recipe_ffmpeg() {
    unpack ffmpeg
    "$src/configure" --prefix="$prefix" --target-os=mingw32 --arch=x86_64 --cross-prefix="$host-" \
        --cc="$cc" --pkg-config=pkg-config --optflags=-O2 --extra-ldflags=-static-libgcc \
        --enable-shared --disable-{static,programs,doc,debug,everything,autodetect} \
        --disable-{avdevice,avfilter,swresample,postproc,network,avx512,avx512icl,xop,fma4} \
        --enable-{w32threads,mediafoundation,d3d11va} --enable-protocol=file \
        --enable-demuxer=aac,mov,avi,flv,matroska,mpegps,mpegvideo,asf,ogg \
        --enable-parser=aac,h264,mpegvideo,mpeg4video,vc1,vp3,vp8,vp9 \
        --enable-decoder=aac,h264,mpeg1video,mpeg2video,mpeg4,msmpeg4v1,msmpeg4v2,msmpeg4v3 \
        --enable-decoder=wmv1,wmv2,wmv3,vc1,flv,vp6,vp6a,vp6f,vp8,vp9,theora \
        --enable-muxer=mp4 --enable-encoder=aac,mpeg4,h264_mf
    make -j "$jobs" install-libs install-headers
}

recipe_sdl2() {
    unpack libsdl2
    cmake_install -DSDL_STATIC=OFF -DSDL_TEST=OFF
}

# HTTP alone, with the TLS and the certificates of Windows itself.
recipe_curl() {
    unpack curl
    cmake_install -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DBUILD_CURL_EXE=OFF -DENABLE_MANUAL=OFF \
        -DCURL_ZLIB=OFF -DCURL_USE_{LIBSSH2,LIBPSL}=OFF -DUSE_LIBIDN2=OFF -DUSE_WIN32_IDN=ON
}

recipe_microhttpd() {
    unpack libmicrohttpd
    autoconf_configure --disable-{https,doc,examples,curl,postprocessor,bauth,dauth} \
        --disable-{httpupgrade,messages}
    make -j "$jobs" -C src/microhttpd install LDFLAGS=-Wc,-static-libgcc
    make -C src/include install
    write_pc libmicrohttpd microhttpd
}

# It only opens the device: the game decodes and mixes by itself.
recipe_sdl2_mixer() {
    needs sdl2
    unpack libsdl2-mixer
    cmake_install -DSDL2MIXER_{VENDORED,SAMPLES,CMD,FLAC,MOD,MP3,MIDI,OPUS,VORBIS}=OFF
}

recipe_webp() {
    unpack libwebp
    cmake_configure -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO}=OFF \
        -DWEBP_BUILD_{LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF -DWEBP_USE_THREAD=OFF
    ninja -j "$jobs" webpdecoder
    cp libwebpdecoder.dll "$prefix/bin"
    cp libwebpdecoder.dll.a "$prefix/lib"
    install -D -m 644 -t "$prefix/include/webp" "$src"/src/webp/{decode,types}.h
    write_pc libwebp webpdecoder
}

# It has decoders of its own for PNG, JPEG, BMP and GIF.
recipe_sdl2_image() {
    needs sdl2 webp
    unpack libsdl2-image
    cmake_install -DSDL2IMAGE_{VENDORED,SAMPLES,DEPS_SHARED}=OFF -DSDL2IMAGE_WEBP=ON \
        -Dwebp_LIBRARY="$prefix/lib/libwebpdecoder.dll.a"
}

recipe_sqlite() {
    unpack sqlite3
    "$src/configure" --disable-tcl
    make sqlite3.c
    compile_dll "$cc" sqlite3 -O1 -DSQLITE_OMIT_LOAD_EXTENSION sqlite3.c
    cp sqlite3.h "$prefix/include"
    write_pc sqlite3 sqlite3
}

recipe_harfbuzz() {
    unpack harfbuzz
    compile_dll "$cxx" harfbuzz -O1 -fno-exceptions -fno-rtti -Wa,-mbig-obj -static \
        -DHB_NO_{BUFFER_SERIALIZE,BUFFER_VERIFY,MATH,META,STYLE} \
        '-DHB_EXTERN=__declspec(dllexport) extern' "$src/src/harfbuzz.cc"
    install -D -m 644 -t "$prefix/include/harfbuzz" "$src"/src/hb*.h
    write_pc harfbuzz harfbuzz harfbuzz
}

recipe_cjson() {
    unpack cjson
    cmake_install -DENABLE_{CJSON_TEST,CUSTOM_COMPILER_FLAGS}=OFF
}

recipe_yaml() {
    unpack libyaml
    cmake_install -DYAML_STATIC_LIB_NAME=yaml
    write_pc yaml-0.1 yaml
}

recipe_zip() {
    unpack libzip
    cmake_install -DENABLE_{GNUTLS,MBEDTLS,OPENSSL,BZIP2,LZMA,ZSTD}=OFF \
        -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
}

recipe_utf8proc() {
    unpack utf8proc
    cmake_install
}

recipe_ogg() {
    unpack libogg
    sed -i /^LIBRARY/d "$src/win32/ogg.def" # It names another file than MinGW writes.
    cmake_install -DINSTALL_DOCS=OFF
}

recipe_vorbis() {
    needs ogg
    unpack libvorbis
    sed -i /^LIBRARY/d "$src"/win32/*.def
    cmake_install
}

recipe_opus() {
    unpack opus
    touch "$src/opus_buildtype.cmake" # The release leaves it out.
    cmake_install -DCMAKE_C_STANDARD_LIBRARIES="-Wl,-Bstatic -lssp -Wl,-Bdynamic"
}

recipe_opusfile() {
    needs ogg opus
    unpack opusfile
    compile_dll "$cc" opusfile -I"$src/include" -I"$prefix"/include{,/opus} \
        "$src"/src/{info,internal,opusfile,stream}.c -L"$prefix/lib" -lopus -logg
    cp "$src/include/opusfile.h" "$prefix/include/opus"
    write_pc opusfile opusfile opus
}

recipe_flac() {
    needs ogg
    unpack flac
    cmake_install -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF \
        -DWITH_{STACK_PROTECTOR,FORTIFY_SOURCE}=OFF
}

recipe_mpg123() {
    unpack mpg123
    autoconf_configure --disable-components --enable-libmpg123 --with-audio=dummy
    make -j "$jobs" install-libLTLIBRARIES lib_LTLIBRARIES=src/libmpg123/libmpg123.la
    cp src/libmpg123/mpg123.h "$src/src/libmpg123/fmt123.h" "$prefix/include"
    cp libmpg123.pc "$prefix/lib/pkgconfig"
}

# libsndfile reads the MP3 that is inside some WAV files only if it can also write MP3.
recipe_lame() {
    unpack lame
    autoconf_configure --disable-{frontend,decoder,gtktest,analyzer-hooks}
    compile_dll "$cc" mp3lame -DHAVE_CONFIG_H -I. -I"$src"/{include,libmp3lame} \
        "$src"/libmp3lame/{,vector/}*.c
    install -D -m 644 -t "$prefix/include/lame" "$src/include/lame.h"
}

recipe_sndfile() {
    needs vorbis opus flac mpg123 lame
    unpack libsndfile
    cmake_install -DBUILD_{PROGRAMS,EXAMPLES}=OFF -DENABLE_MPEG=ON -DENABLE_CPACK=OFF
}

recipe_soxr() {
    unpack libsoxr
    cmake_install -DBUILD_TESTS=OFF -DWITH_{OPENMP,LSR_BINDINGS}=OFF
    write_pc soxr soxr
}

recipe_soundtouch() {
    unpack soundtouch
    compile_dll "$cxx" SoundTouchDll -static -DDLL_EXPORTS -DSOUNDTOUCH_FLOAT_SAMPLES \
        -I"$src/include" "$src"/source/SoundTouch/*.cpp "$src/source/SoundTouchDLL/SoundTouchDLL.cpp"
    # On Windows its header takes for granted that it is read as C++.
    sed -e '/#error "Expected g++"/d' -e 's/extern "C" __declspec/__declspec/' \
        "$src/source/SoundTouchDLL/SoundTouchDLL.h" >"$prefix/include/SoundTouchDLL.h"
}

recipe_ebur128() {
    unpack libebur128
    cmake_install
}

recipe_kissfft() {
    unpack kissfft
    cmake_install -DKISSFFT_{TEST,TOOLS}=OFF
    cp libkissfft-float.dll "$prefix/bin" # It installs only the import library.
}

recipe_freetype() {
    unpack freetype
    cmake_install -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
}

recipe_fribidi() {
    unpack fribidi
    autoconf_configure
    make -j "$jobs" -C lib install
    cp fribidi.pc "$prefix/lib/pkgconfig"
}

# Only its MD5 and SHA-256.
recipe_md() {
    unpack libmd
    touch config.h
    sed -e 's/hashinc/md5.h/g' -e 's/HASH/MD5/g' "$src/src/helper.c" >md5hl.c
    sed -e 's/hashinc/sha2.h/g' -e 's/HASH/SHA256/g' -e 's/SHA256_CTX/SHA2_CTX/g' "$src/src/helper.c" >sha256hl.c
    compile_dll "$cc" md -I. -I"$src/include" -I"$src/src" -include stdio.h -include sys/param.h \
        "$src"/src/{md5,sha2}.c md5hl.c sha256hl.c
    cp "$src"/include/{md5,sha2}.h "$prefix/include"
    write_pc libmd md
}

recipe_lzma() {
    unpack xz-utils
    cmake_configure
    ninja -j "$jobs" liblzma
    cp liblzma.dll "$prefix/bin"
    cp libliblzma.dll.a "$prefix/lib/liblzma.dll.a"
    cp -R "$src"/src/liblzma/api/lzma{,.h} "$prefix/include"
    write_pc liblzma lzma
}

recipe_cmocka() {
    unpack cmocka
    cmake_install -DWITH_EXAMPLES=OFF
}
