package io.github.retick.libgdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.graphics.Cubemap;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture3D;
import com.badlogic.gdx.graphics.TextureArray;
import com.badlogic.gdx.graphics.glutils.GLFrameBuffer;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import java.util.Map;

/** libGDX lists its textures and meshes under {@code Gdx.app}, and a backend that has lost its context reloads those of the real one. */
final class ManagedResources {
    private ManagedResources() {}

    /** Makes the two share each list. */
    static void share(Application real, Application facade) {
        shareIn(Texture.class, "managedTextures", real, facade);
        shareIn(Cubemap.class, "managedCubemaps", real, facade);
        shareIn(TextureArray.class, "managedTextureArrays", real, facade);
        shareIn(Texture3D.class, "managedTexture3Ds", real, facade);
        shareIn(Mesh.class, "meshes", real, facade);
        shareIn(GLFrameBuffer.class, "buffers", real, facade);
        ObjectMap<Application, Array<?>> shaders = new Member(ShaderProgram.class, "shaders").get(null);
        shaders.put(real, shaders.get(real, new Array<>()));
        shaders.put(facade, shaders.get(real));
    }

    private static void shareIn(Class<?> owner, String field, Application real, Application facade) {
        Map<Application, Array<?>> lists = new Member(owner, field).get(null);
        lists.put(facade, lists.computeIfAbsent(real, none -> new Array<>()));
    }
}
